// Reads cutidy's settings from clang-tidy's CheckOptions. All checks share one
// analysis, so they share their options too. An option is named `cutidy.KEY`,
// where KEY is a key of .cutidy.yaml.
#pragma once

#include "clang-tidy/ClangTidyOptions.h"
#include "tool/project/config/ConfigValues.h"
#include "llvm/Support/Error.h"

namespace cutidy::plugin {

using OptionMap = clang::tidy::ClangTidyOptions::OptionMap;

/// Relative paths start at \p Folder.
llvm::Expected<ConfigValues> configValuesIn(const OptionMap &CheckOptions,
                                            llvm::StringRef Folder);

llvm::ArrayRef<llvm::StringLiteral> optionKeys();

} // namespace cutidy::plugin
