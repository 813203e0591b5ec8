#include "tool/project/FindToolkit.h"
#include "tool/project/command/CompileCommand.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cutidy {

/// Returns the toolkit that \p Candidate belongs to, if any. It may name the
/// toolkit's root, its compiler, or one of its include folders.
static std::optional<Toolkit> toolkitContaining(StringRef Candidate,
                                                const Platform &Gpu) {
  std::string Path = Candidate.str();
  if (!Candidate.contains('/'))
    if (auto Program = sys::findProgramByName(Candidate))
      Path = *Program;
  if (!sys::fs::exists(Path))
    return std::nullopt;
  for (const std::string &Spelling : {realPath(Path), absolutePath(Path)}) {
    StringRef Root = Spelling;
    if (!sys::fs::is_directory(Root))
      Root = sys::path::parent_path(Root);
    if (is_contained({"bin", "include"}, sys::path::filename(Root)))
      Root = sys::path::parent_path(Root);
    if (StringRef Parent = sys::path::parent_path(Root);
        sys::path::filename(Parent) == "targets")
      Root = sys::path::parent_path(Parent);
    if (auto Found = Gpu.Installation.Read(Root.str()))
      return Found;
  }
  return std::nullopt;
}

/// Replaces a final `*` with each version that is installed, the newest first.
static std::vector<std::string> expandVersions(StringRef Root) {
  if (!Root.consume_back("*"))
    return {Root.str()};
  std::vector<std::string> Folders;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(sys::path::parent_path(Root), Failure),
       End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (StringRef(Entry->path()).starts_with(Root))
      Folders.push_back(Entry->path());
  sort(Folders,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Folders;
}

Expected<Toolkit> findToolkit(const Platform &Gpu, StringRef ExplicitPath,
                              ArrayRef<std::string> Hints) {
  const ToolkitTraits &Traits = Gpu.Installation;
  std::string BuiltinRoot = (BuiltinFolder + "/" + Traits.BuiltinFolder).str();
  Toolkit Builtin{.Root = BuiltinRoot,
                  .IncludeFolders = {BuiltinRoot},
                  .Major = Traits.BuiltinMajor,
                  .IsBuiltin = true};
  if (ExplicitPath == "none")
    return Builtin;
  if (!ExplicitPath.empty() && &Gpu == &defaultPlatform()) {
    if (auto Found = toolkitContaining(absolutePath(ExplicitPath), Gpu))
      return *Found;
    return createStringError("no " + Gpu.Name + " toolkit in '" + ExplicitPath +
                             "': " + Traits.WrongPathAdvice);
  }

  std::vector<std::string> Candidates = Hints;
  for (StringRef Variable : Traits.Variables)
    if (auto Value = sys::Process::GetEnv(Variable); Value && !Value->empty())
      Candidates.push_back(absolutePath(*Value));
  Candidates.emplace_back(Gpu.Compiler.Name);
  for (StringRef Root : Traits.UsualRoots)
    append_range(Candidates, expandVersions(Root));
  std::string Program = sys::fs::getMainExecutable(
      "cutidy", reinterpret_cast<void *>(&findToolkit));
  for (StringRef Root : Traits.BundledRoots)
    Candidates.push_back(absolutePath(Root, sys::path::parent_path(Program)));

  for (const std::string &Candidate : Candidates)
    if (auto Found = toolkitContaining(Candidate, Gpu))
      return *Found;
  return Builtin;
}

} // namespace cutidy
