// Gives a file system other symbolic links than the disk has, and hides files.
// That shows a project as it was at an earlier revision.
#pragma once

#include "tool/support/FileSystem.h"

namespace cutidy {

/// Returns \p Files with the links and the hidden files of \p Changes. It
/// follows every link itself, so it is slower than the disk.
FileSystemPtr withOwnLinks(FileSystemPtr Files, const Overlay &Changes);

} // namespace cutidy
