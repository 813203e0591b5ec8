#include "tool/frontend/SystemIncludes.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace cutidy {

void useBuiltinSystemHeaders(clang::CompilerInvocation &Invocation,
                             llvm::vfs::FileSystem &Files) {
  using Entry = clang::HeaderSearchOptions::Entry;
  std::vector<Entry> &Path = Invocation.getHeaderSearchOpts().UserEntries;
  std::string OfClang = (ResourceFolder + "/include").str();
  // Debian's driver names its own copy of Clang's headers unless the resource
  // folder is on disk.
  auto Middle = llvm::find_if(Path, [&](const Entry &Folder) {
    return Folder.Path == OfClang ||
           Folder.Path.starts_with("/usr/include/clang/");
  });
  if (Middle == Path.end())
    return;
  Middle->Path = OfClang;

  auto Has = [&](StringRef Header) {
    return llvm::any_of(llvm::reverse(Path), [&](const Entry &Folder) {
      return Files.exists(Folder.Path + "/" + Header);
    });
  };
  bool IsCxx = Invocation.getLangOpts().CPlusPlus;
  if (Has("stdio.h") && (!IsCxx || Has("string_view")))
    return;
  auto Builtin = [](StringRef Name) {
    return Entry((SystemFolder + Name).str(), clang::frontend::System,
                 /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
  };
  // Each library's headers pass on to those of the next: C++, Clang's, C.
  Middle = std::prev(Path.insert(std::next(Middle), Builtin("/c")));
  if (!IsCxx)
    return;
  Path.insert(Middle, Builtin("/c++"));
  llvm::Regex HostLibrary("/c\\+\\+/v?[0-9]");
  llvm::erase_if(Path, [&](const Entry &Folder) {
    return HostLibrary.match(Folder.Path);
  });
}

} // namespace cutidy
