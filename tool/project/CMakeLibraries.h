// Reads from a project's CMakeLists.txt files which sources go into a shared
// library. A compile database says that itself, but guessed flags don't.
#pragma once

#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

class CMakeLibraries {
public:
  explicit CMakeLibraries(llvm::StringRef Root) : Root(Root) {}

  /// Returns the name of a shared library that lists \p File.
  std::optional<std::string> libraryOf(llvm::StringRef File);

  struct Source {
    std::string Library;
    /// An absolute path, which may have wildcards.
    std::string Pattern;
  };

private:
  std::string Root;
  llvm::StringMap<std::vector<Source>> ByFolder;
};

} // namespace cutidy
