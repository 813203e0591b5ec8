// Reads the options of GCC and Clang. Only those known to be harmless are kept.
#pragma once

#include "tool/project/command/CompileOptions.h"

namespace cutidy {

/// Cl is the style of Microsoft's compiler and clang-cl: /DNAME.
enum class OptionStyle : uint8_t { Gnu, Cl };

void readHostOptions(llvm::ArrayRef<std::string> Arguments,
                     llvm::StringRef Directory, CompileOptions &Options,
                     OptionStyle Style = OptionStyle::Gnu);

/// Reads the first option, and returns how many arguments it took.
size_t readHostOption(llvm::ArrayRef<std::string> Arguments,
                      llvm::StringRef Directory, CompileOptions &Options,
                      OptionStyle Style = OptionStyle::Gnu);

} // namespace cutidy
