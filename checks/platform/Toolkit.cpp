#include "checks/platform/Toolkit.h"
#include "checks/platform/Platform.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <cstring>

namespace cutidy {

bool hasMarkerHeaders(llvm::StringRef Folder,
                      llvm::ArrayRef<llvm::StringRef> Markers,
                      llvm::vfs::FileSystem &Files) {
  return llvm::all_of(Markers, [&](llvm::StringRef Header) {
    return Files.exists(Folder + "/" + Header);
  });
}

bool isToolkitIncludeFolder(llvm::StringRef Folder,
                            llvm::vfs::FileSystem &Files) {
  return llvm::any_of(platforms(), [&](const Platform *Gpu) {
    const ToolkitTraits &Traits = Gpu->Installation;
    // A toolkit that keeps to a subfolder has no claim on the system's headers.
    if (Folder == "/usr/include" && Traits.MarkerHeaders.front().contains('/'))
      return false;
    llvm::StringRef Main =
        llvm::sys::path::filename(Folder) == Traits.ExtraIncludeFolder
            ? llvm::sys::path::parent_path(Folder)
            : Folder;
    return hasMarkerHeaders(Main, Traits.MarkerHeaders, Files);
  });
}

unsigned numberAfter(const llvm::Twine &Path, llvm::StringRef Marker) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return 0;
  // The file may be a compiler of 30 MB, which StringRef searches slowly.
  llvm::StringRef Text = (*Buffer)->getBuffer();
  const auto *Found = static_cast<const char *>(
      memmem(Text.data(), Text.size(), Marker.data(), Marker.size()));
  unsigned Number = 0;
  if (!Found || Text.substr(Found - Text.data() + Marker.size())
                    .ltrim()
                    .consumeInteger(10, Number))
    return 0;
  return Number;
}

} // namespace cutidy
