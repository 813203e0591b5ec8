// clang-tidy's CheckOptions. All checks share one analysis, so they share their
// options too: `cutidy.KEY`, for a key of .cutidy.yaml.
#pragma once

#include "clang-tidy/ClangTidyOptions.h"
#include "tool/project/config/ConfigValues.h"
#include "llvm/Support/Error.h"

namespace cutidy::plugin {

using OptionMap = clang::tidy::ClangTidyOptions::OptionMap;

/// Relative paths start at \p Folder.
llvm::Expected<ConfigValues> configValuesIn(const OptionMap &Given,
                                            llvm::StringRef Folder);

llvm::ArrayRef<llvm::StringLiteral> optionKeys();

} // namespace cutidy::plugin
