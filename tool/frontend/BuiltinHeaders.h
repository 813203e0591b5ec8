// Provides the headers that are compiled into cutidy, and a file system in
// which they appear under BuiltinFolder.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include "tool/support/FileSystem.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>

namespace cutidy {

/// Returns the headers' texts, by their paths below BuiltinFolder:
///   nvcc.h     is included first in each unit that nvcc compiles as CUDA;
///   gcc/       leads to the headers that come with GCC and not with Clang;
///   analysis/  goes before the system's headers, in our own parse only;
///   installed/ substitutes for an installed cutidy/check.h;
///   toolkit/   is the toolkit of a machine that has none, and its stand-ins/
///              are read in place of a framework's missing headers;
///   rocm/      is the same for HIP;
///   shared/    has the empty main file with which a shared parse begins;
///   removed/   is appended to the toolkit's headers of the same names.
const std::map<std::string, std::string, std::less<>> &builtinHeaders();

/// Clang's own headers, such as stddef.h, appear in its subfolder include/.
constexpr llvm::StringLiteral ResourceFolder = "/cutidy-builtin/clang";
/// The headers of the C and C++ libraries appear in its subfolders c/ and c++/.
constexpr llvm::StringLiteral SystemFolder = "/cutidy-builtin/system";

/// Returns the disk, overlaid with \p Unsaved and all of those headers.
FileSystemPtr fileSystemWithBuiltins(const Overlay &Unsaved,
                                     llvm::StringRef WorkingDirectory = "/");

/// Returns the text of cutidy/check.h.
llvm::StringRef runtimeHeader();

} // namespace cutidy
