// Lists the files that a parse has read.
#pragma once

#include "checks/model/UnitResult.h"
#include "tool/frontend/SourceFileSystem.h"
#include "clang/Lex/Preprocessor.h"

namespace cutidy {

/// The result is sorted by path, and leaves out the built-in headers and those
/// that were precompiled.
std::vector<InputFile> inputFilesOf(const clang::Preprocessor &PP,
                                    const SourceFileSystem &Files);

} // namespace cutidy
