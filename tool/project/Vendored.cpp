#include "tool/project/Vendored.h"
#include "checks/platform/Frameworks.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cutidy {

StringRef vendoredFolderOf(StringRef Path, StringRef Root) {
  static constexpr StringRef Names[] = {
      "third_party", "third-party", "thirdparty",  "3rdparty", "3rd_party",
      "external",    "externals",   "extern",      "vendor",   "vendored",
      "deps",        "_deps",       "dependencies"};
  for (; Path != Root && isWithin(Path, Root);
       Path = llvm::sys::path::parent_path(Path))
    if (llvm::is_contained(Names, llvm::sys::path::filename(Path).lower()) ||
        llvm::sys::fs::exists(Path + "/.git"))
      return Path;
  return "";
}

StringRef vendoredPartOf(StringRef File, StringRef Root) {
  return isFrameworkHeaderName(llvm::sys::path::filename(File))
             ? File
             : vendoredFolderOf(File, Root);
}

} // namespace cutidy
