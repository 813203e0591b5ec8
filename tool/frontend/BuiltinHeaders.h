// The headers that are compiled into cutidy, and the file system that has them.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include "tool/support/FileSystem.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>

namespace cutidy {

/// Returns their texts, by their paths below BuiltinFolder:
///   nvcc.h     is included first in each unit that nvcc compiles as CUDA;
///   gcc/       leads to the headers that come with GCC and not with Clang;
///   analysis/  goes before the system's headers, in our own parse only;
///   installed/ stands in for an installed cutidy/check.h;
///   removed/   is appended to the toolkit's headers of the same names.
const std::map<std::string, std::string, std::less<>> &builtinHeaders();

/// Returns the disk with \p Unsaved and the built-in headers in front of it.
FileSystemPtr fileSystemWithBuiltins(Overlay Unsaved,
                                     llvm::StringRef WorkingDirectory = "/");

/// Returns the text of cutidy/check.h.
llvm::StringRef runtimeHeader();

} // namespace cutidy
