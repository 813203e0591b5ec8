// The headers of our own that make nvcc's code acceptable to Clang.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <map>
#include <string>

namespace cutidy {

/// Where a unit's arguments look for them. It exists only in the parser's file
/// system.
constexpr llvm::StringLiteral BuiltinFolder = "/cutidy-builtin";

/// Their text, by path below that folder:
///   nvcc.h     is included first in each unit that nvcc compiles as CUDA;
///   gcc/       leads to the headers that come with GCC and not with Clang;
///   analysis/  goes before the system's headers, in our own parse only;
///   installed/ stands in for an installed cutidy/check.h;
///   removed/   is appended to the toolkit's headers of the same names.
const std::map<std::string, std::string, std::less<>> &builtinHeaders();

/// The text of cutidy/check.h.
llvm::StringRef runtimeHeader();

} // namespace cutidy
