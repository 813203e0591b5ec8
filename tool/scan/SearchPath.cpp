#include "tool/scan/SearchPath.h"
#include "checks/platform/Toolkit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Process.h"

namespace cutidy {

bool isToolkitFolder(llvm::StringRef Folder) {
  static thread_local llvm::StringMap<bool> Cache;
  auto [Entry, IsNew] = Cache.try_emplace(Folder);
  if (IsNew)
    Entry->second = isToolkitIncludeFolder(Folder);
  return Entry->second;
}

SearchPath::SearchPath(llvm::ArrayRef<Flag> Flags,
                       llvm::ArrayRef<std::string> ToolkitFolders)
    : Toolkit(ToolkitFolders) {
  auto Add = [&](Flag::KindType Kind, std::vector<std::string> &To) {
    for (const Flag &Option : Flags)
      if (Option.Kind == Kind)
        To.push_back(Option.Value);
  };
  Add(Flag::QuoteFolder, Quoted);
  Add(Flag::Folder, Angled);
  Add(Flag::SystemFolder, Angled);
  Add(Flag::FrameworkFolder, Frameworks);
  Add(Flag::AfterFolder, After);
  for (llvm::StringRef Variable : IncludePathVariables)
    if (std::optional<std::string> List = llvm::sys::Process::GetEnv(Variable))
      for (llvm::StringRef Folder : llvm::split(*List, ':'))
        if (!Folder.empty())
          (isToolkitFolder(Folder) ? Toolkit : Angled).emplace_back(Folder);
}

} // namespace cutidy
