#include "tool/frontend/pch/PrecompiledHeader.h"
#include "tool/scan/StandardHeaders.h"
#include "tool/support/Codec.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cutidy {

static std::string astPath() {
  return (BuiltinFolder + "/precompiled.pch").str();
}

std::string removeDots(StringRef Path) {
  SmallString<256> Result(Path);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

std::string describePCH(ArrayRef<std::string> Headers,
                        const CompileCommand &Command) {
  if (!Headers.empty())
    return "<" + join(Headers, "> <") + "> precompiled";
  return Command.isGpuLanguage() ? "the " + platform(Command.Gpu).Name.str() +
                                       " prelude precompiled"
                                 : "no header precompiled";
}

std::string PrecompiledHeader::sourcePath() {
  return (BuiltinFolder + "/precompiled.h").str();
}

std::string PrecompiledHeader::sourceText(ArrayRef<std::string> Headers) {
  std::string Text;
  // The standard headers go first, since they use names such as __noinline__
  // that the toolkit defines as macros.
  for (bool IsStandard : {true, false})
    for (const std::string &Name : Headers)
      if (isStandardHeader(Name) == IsStandard)
        Text += "#include <" + Name + ">\n";
  return Text;
}

// Clang's bytes come first, which keeps them aligned, and their size last.
std::string PrecompiledHeader::pack(StringRef Ast,
                                    const PCHContents &Contents) {
  // Allocate once, since copies of these bytes would raise the worker's peak
  // memory.
  std::string Rest = encode(Contents), Packed;
  Packed.reserve(Ast.size() + Rest.size() + sizeof(uint64_t));
  Packed.append(Ast).append(Rest);
  Packed.resize(Packed.size() + sizeof(uint64_t));
  support::endian::write64le(&Packed[Packed.size() - sizeof(uint64_t)],
                             Ast.size());
  return Packed;
}

std::optional<PrecompiledHeader> PrecompiledHeader::unpack(Blob Packed) {
  if (Packed.Bytes.size() < sizeof(uint64_t))
    return std::nullopt;
  StringRef Combined = Packed.Bytes.drop_back(sizeof(uint64_t));
  uint64_t AstSize = support::endian::read64le(Combined.end());
  auto Contents = decode<PCHContents>(Combined.substr(AstSize));
  if (!Contents)
    return std::nullopt;
  PrecompiledHeader Header;
  Header.Contents = std::move(*Contents);
  Header.Ast = {std::move(Packed.Mapping), Combined.take_front(AstSize)};
  return Header;
}

bool PrecompiledHeader::readsIdentifier(StringRef Name) const {
  return binary_search(Contents.Identifiers, xxh3_64bits(Name));
}

std::string
PrecompiledHeader::rejectionReasonFor(const PCHCommand &Command,
                                      vfs::FileSystem &Files) const {
  for (const std::string &Macro : Command.ProjectMacros)
    if (readsIdentifier(Macro))
      return "it reads the macro " + Macro;
  for (const std::string &Prefix : Command.UserPrefixes)
    if (auto Name = lower_bound(Contents.Searched, Prefix);
        Name != Contents.Searched.end() && Name->starts_with(Prefix))
      return *Name + " is no system header here";
  for (const std::string &Folder : concat<const std::string>(
           Command.Search.Quoted, Command.Search.Angled)) {
    // The names are sorted, so one lookup of a missing subfolder rules out all
    // the names below it.
    std::string Missing;
    for (StringRef Name : Contents.Searched) {
      std::string First = Folder + "/" + Name.split('/').first.str();
      if (First == Missing || !Files.exists(First))
        Missing = First;
      else if (auto Status = Files.status(Folder + "/" + Name);
               Status && !Status->isDirectory())
        return Folder + " has a " + Name.str() + " of its own";
    }
  }
  return "";
}

IntrusiveRefCntPtr<vfs::FileSystem> PrecompiledHeader::addTo(
    const IntrusiveRefCntPtr<vfs::FileSystem> &Files) const {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Memory->addFile(astPath(), 0,
                  MemoryBuffer::getMemBuffer(Ast.Bytes, "",
                                             /*RequiresNullTerminator=*/false));
  Memory->addFile(sourcePath(), 0,
                  MemoryBuffer::getMemBufferCopy(sourceText(Contents.Headers)));
  auto Combined = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Files);
  Combined->pushOverlay(Memory);
  return Combined;
}

void PrecompiledHeader::addTo(clang::CompilerInvocation &Invocation) const {
  clang::PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  Options.ImplicitPCHInclude = astPath();
  // Clang would compare modification times and whole command lines. Checking
  // the FileDependencies is more precise.
  Options.DisablePCHOrModuleValidation =
      clang::DisableValidationForModuleKind::PCH;
  // The header may have errors that only Clang raises, and that TolerantParse
  // ignores.
  Options.AllowPCHWithCompilerErrors = true;
}

} // namespace cutidy
