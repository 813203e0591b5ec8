// Parses one .cutidy.yaml. ConfigTree finds these files and combines them.
#pragma once

#include "tool/project/config/ConfigValues.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace cutidy {

inline constexpr llvm::StringLiteral ConfigFileName = ".cutidy.yaml";

/// The contents of one .cutidy.yaml.
struct ConfigFile {
  ConfigValues Values;
  /// Whether it extends the nearest file above it, instead of replacing it.
  bool Inherits = false;
};

/// \p Path is absolute. An error begins with the path and the line.
llvm::Expected<ConfigFile> parseConfigFile(llvm::StringRef Text,
                                           llvm::StringRef Path);

} // namespace cutidy
