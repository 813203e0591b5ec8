// Reads from a project's CMakeLists.txt files how a source is built, without
// running CMake.
#pragma once

#include "checks/platform/Frameworks.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

class CMakeBuild {
public:
  explicit CMakeBuild(llvm::StringRef Root) : Root(Root) {}

  /// Returns the name of a shared library that lists \p File. A compile
  /// database says that itself, but guessed flags don't.
  std::optional<std::string> libraryOf(llvm::StringRef File);

  /// Whether a CMakeLists.txt above \p File lists it, and none of them mentions
  /// \p Known.
  bool buildsWithout(llvm::StringRef File, const Framework &Known);

  struct Source {
    std::string Library;
    /// An absolute path, which may have wildcards.
    std::string Pattern;
  };

private:
  /// One CMakeLists.txt. It is empty if the folder has none.
  struct Script {
    /// The text without its comments.
    std::string Code;
    std::vector<Source> SharedSources;
  };

  /// Returns the scripts of the folders that hold \p File, innermost first.
  llvm::SmallVector<const Script *> scriptsAbove(llvm::StringRef File);

  std::string Root;
  llvm::StringMap<Script> ByFolder;
};

} // namespace cutidy
