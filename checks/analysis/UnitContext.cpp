#include "checks/analysis/UnitContext.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/platform/Frameworks.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cutidy {

UnitContext::UnitContext(ASTContext &AST, Preprocessor &PP,
                         const AnalysisOptions &Options,
                         const ParseRecord &Parse, const Platform &Gpu)
    : AST(AST), PP(PP), SM(AST.getSourceManager()), Options(Options),
      Parse(Parse), Gpu(Gpu), Statuses(Options.StatusTypes) {}

Location UnitContext::locate(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return {};
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  return {pathOf(File), SM.getLineNumber(File, Offset),
          SM.getColumnNumber(File, Offset)};
}

const std::string &UnitContext::pathOf(FileID File) const {
  return infoOf(File).Path;
}

const SourceText &UnitContext::textOf(FileID File) const {
  std::unique_ptr<SourceText> &Text = SourceTexts[File];
  if (!Text)
    Text = std::make_unique<SourceText>(SM.getBufferData(File));
  return *Text;
}

unsigned UnitContext::offsetOf(SourceLocation Loc) const {
  return SM.getFileOffset(SM.getFileLoc(Loc));
}

const MacroInfo *UnitContext::macroAt(const IdentifierInfo &Name,
                                      SourceLocation Loc) const {
  return PP.getMacroDefinitionAtLoc(&Name, SM.getExpansionLoc(Loc))
      .getMacroInfo();
}

bool UnitContext::isConditional(const MacroInfo &Macro) const {
  auto [File, Offset] = SM.getDecomposedLoc(Macro.getDefinitionLoc());
  return textOf(File).directives().isConditional(Offset);
}

bool UnitContext::isProjectCode(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return false;
  Loc = SM.getExpansionLoc(Loc);
  if (SM.isInSystemHeader(Loc))
    return false;
  const FileInfo &Info = infoOf(SM.getFileID(Loc));
  return !Info.IsToolkit && !Info.Path.empty();
}

bool UnitContext::isToolkitCode(SourceLocation Loc) const {
  return Loc.isValid() &&
         infoOf(SM.getFileID(SM.getExpansionLoc(Loc))).IsToolkit;
}

bool UnitContext::isFrameworkCode(SourceLocation Loc) const {
  Loc = SM.getExpansionLoc(Loc);
  return SM.isInSystemHeader(Loc) && infoOf(SM.getFileID(Loc)).IsFramework;
}

bool UnitContext::isLibraryFunction(const FunctionDecl &Function) const {
  const FunctionDecl *Definition = Function.getDefinition();
  SourceLocation Loc =
      (Definition ? Definition : Function.getFirstDecl())->getLocation();
  // The parser skips a body only if nothing in it can matter to an error.
  if (Loc.isInvalid() || Function.getBuiltinID() || isToolkitCode(Loc) ||
      isFrameworkCode(Loc) || (Definition && Definition->hasSkippedBody()))
    return true;
  // Projects carry copies of some template libraries, and add to their
  // namespaces.
  StringRef Namespace = outermostNamespaceOf(Function);
  const TemplateLibrary *Owner = findTemplateLibrary(Namespace);
  if (Owner && Owner->IsOftenCopied)
    return true;
  if (isProjectCode(Loc))
    return false;
  if (Owner || Namespace == "std" || Namespace.starts_with("__"))
    return true;
  // Anything else that comes through -isystem can be a project's check.
  return !Definition &&
         SM.getFileCharacteristic(Loc) == SrcMgr::C_ExternCSystem;
}

const UnitContext::FileInfo &UnitContext::infoOf(FileID File) const {
  std::unique_ptr<FileInfo> &Info = Files[File];
  if (Info)
    return *Info;
  Info = std::make_unique<FileInfo>();
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  if (!Entry)
    return *Info;

  SmallString<256> Absolute(Entry->getName()), Real;
  SM.getFileManager().makeAbsolutePath(Absolute);
  if (SM.getFileManager().getVirtualFileSystem().getRealPath(Absolute, Real)) {
    // The file exists only in memory.
    llvm::sys::path::remove_dots(Absolute, /*remove_dot_dot=*/true);
    Real = Absolute;
  }
  Info->Path = Real.str();
  Info->IsToolkit = File != SM.getMainFileID() &&
                    (isInToolkit(llvm::sys::path::parent_path(Absolute)) ||
                     isInToolkit(llvm::sys::path::parent_path(Real)));
  StringRef Name = Absolute.str().rsplit("/include/").second;
  Info->IsFramework =
      llvm::is_contained(frameworkRoots(), Name.split('/').first);
  return *Info;
}

bool UnitContext::isInToolkit(StringRef Folder) const {
  // The C++ library can share its include folder with a toolkit.
  if (Folder.empty() || llvm::sys::path::filename(Folder) == "c++")
    return false;
  if (auto Cached = ToolkitFolders.find(Folder); Cached != ToolkitFolders.end())
    return Cached->second;
  bool IsToolkit = isToolkitIncludeFolder(
                       Folder, SM.getFileManager().getVirtualFileSystem()) ||
                   isInToolkit(llvm::sys::path::parent_path(Folder));
  return ToolkitFolders[Folder] = IsToolkit;
}

} // namespace cutidy
