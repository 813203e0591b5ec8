#include "tool/frontend/recovery/StandIns.h"

#include "checks/platform/Frameworks.h"
#include "checks/platform/Functions.h"
#include "tool/project/command/CompileCommand.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cutidy {

/// CMake writes `name_export.h` into the build folder. Without its macros, a
/// class that begins `class NAME_EXPORT Solver` would be lost.
static void defineExportMacros(StringRef Header, SourceLocation Where,
                               Preprocessor &PP) {
  StringRef Library = llvm::sys::path::stem(Header);
  if (!Library.consume_back_insensitive("_export"))
    return;
  for (const std::string &Prefix : {Library.str(), Library.upper()})
    for (const char *Suffix : {"_EXPORT", "_NO_EXPORT", "_DEPRECATED"})
      if (IdentifierInfo *Name = PP.getIdentifierInfo(Prefix + Suffix);
          !PP.isMacroDefined(Name)) {
        MacroInfo *Empty = PP.AllocateMacroInfo(Where);
        Empty->setDefinitionEndLoc(Where);
        PP.appendDefMacroDirective(Name, Empty);
      }
}

class StandIns::Callbacks : public PPCallbacks {
public:
  Callbacks(Preprocessor &PP, bool &IsInUse) : PP(PP), IsInUse(IsInUse) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File)
      defineExportMacros(Name, Hash, PP);
    for (const Framework &Known : knownFrameworks()) {
      if (File || Known.StandIn.empty() || !Known.hasHeader(Name) ||
          !Entered.insert(Known.StandIn).second)
        continue;
      OptionalFileEntryRef StandIn = PP.getFileManager().getOptionalFileRef(
          (BuiltinFolder + "/toolkit/stand-ins/" + Known.StandIn).str(),
          /*OpenFile=*/true);
      IsInUse = true;
      PP.EnterSourceFile(
          PP.getSourceManager().createFileID(*StandIn, Hash, SrcMgr::C_System),
          nullptr, Hash);
    }
  }

private:
  Preprocessor &PP;
  bool &IsInUse;
  llvm::StringSet<> Entered;
};

void StandIns::watch(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<Callbacks>(PP, IsInUse));
}

void StandIns::read(const Token &Tok) {
  if (!IsInUse || Tok.isAnnotation())
    return;
  if (Tok.isOneOf(tok::semi, tok::l_brace, tok::r_brace)) {
    noteAlias();
    Statement.clear();
  } else if (Tok.isOneOf(tok::identifier, tok::kw_using, tok::kw_typedef)) {
    Statement.push_back(Tok.getIdentifierInfo());
  }
}

void StandIns::noteAlias() {
  // Statement has only names and keywords, so an alias reads `using A lib gemm
  // device ...` or `typedef lib gemm device ... A`.
  bool IsUsing =
      !Statement.empty() && Statement.front()->getTokenID() == tok::kw_using;
  size_t First = IsUsing ? 2 : 1;
  if (Statement.size() <= First + 2 ||
      (!IsUsing && Statement.front()->getTokenID() != tok::kw_typedef))
    return;
  const TemplateLibrary *Lib = findTemplateLibrary(Statement[First]->getName());
  if (Lib && Statement[First + 2]->isStr(Lib->LauncherNamespace))
    Aliases[IsUsing ? Statement[1] : Statement.back()] = Statement[First];
}

NamedDecl *StandIns::typeOfAlias(const IdentifierInfo &Name,
                                 ASTContext &AST) const {
  const IdentifierInfo *Outer = Aliases.lookup(&Name);
  auto *Namespace = Outer ? AST.getTranslationUnitDecl()
                                ->lookup(Outer)
                                .find_first<NamespaceDecl>()
                          : nullptr;
  return Namespace ? Namespace->lookup(&AST.Idents.get("__cutidy_device"))
                         .find_first<CXXRecordDecl>()
                   : nullptr;
}

} // namespace cutidy
