#include "checks/platform/Toolkit.h"
#include "checks/platform/Platform.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace cutidy {

bool isToolkitIncludeFolder(llvm::StringRef Folder,
                            llvm::vfs::FileSystem &Files) {
  return llvm::any_of(platforms(), [&](const Platform *Gpu) {
    const ToolkitTraits &Traits = Gpu->Installation;
    llvm::StringRef Main =
        llvm::sys::path::filename(Folder) == Traits.ExtraIncludeFolder
            ? llvm::sys::path::parent_path(Folder)
            : Folder;
    return llvm::all_of(Traits.MarkerHeaders, [&](llvm::StringRef Header) {
      return Files.exists(Main + "/" + Header);
    });
  });
}

} // namespace cutidy
