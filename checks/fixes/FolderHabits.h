// Tells how the files beside a fixed one check their errors, from their text
// alone. A run on a few files does not parse those.
#pragma once

#include "checks/fixes/ProjectChecks.h"

namespace cutidy {

class FolderHabits {
public:
  explicit FolderHabits(llvm::ArrayRef<ProjectUnit> Units);

  /// Returns how often the UsedCheck::Form \p Form is written in the files that
  /// have the folder and the extension of \p File, and were not asked for.
  unsigned countOf(llvm::StringRef Form, llvm::StringRef File);

private:
  const std::string &textBeside(llvm::StringRef File);

  llvm::StringSet<> Requested;
  /// The text without white space, by folder and extension.
  std::map<std::pair<std::string, std::string>, std::string> Texts;
  std::map<std::pair<const std::string *, std::string>, unsigned> Counts;
};

} // namespace cutidy
