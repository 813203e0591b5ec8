#include "tool/project/FrameworkFolders.h"
#include "checks/platform/Frameworks.h"
#include "tool/project/Vendored.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"

using llvm::StringRef;

namespace cutidy {

std::string FrameworkFolders::installationOf(StringRef Folder) const {
  if (llvm::none_of(frameworkRoots(), [&](StringRef Entry) {
        return llvm::sys::fs::exists(Folder + "/" + Entry);
      }))
    return "";
  std::string Real = realPath(Folder);
  // A virtual environment often lies in the project's folder.
  if (!isWithin(Real, Root) || StringRef(Real).contains("/site-packages/"))
    return Real;
  return vendoredFolderOf(Real, Root).str();
}

void FrameworkFolders::mark(CompileCommand &Command) {
  for (Flag &Option : Command.Flags) {
    if (Option.Kind != Flag::Folder && Option.Kind != Flag::SystemFolder)
      continue;
    auto [Entry, IsNew] = Installations.try_emplace(Option.Value);
    if (IsNew)
      Entry->second = installationOf(Option.Value);
    if (!Entry->second.empty() && !isWithin(Command.File, Entry->second))
      Option.Kind = Flag::FrameworkFolder;
  }
}

} // namespace cutidy
