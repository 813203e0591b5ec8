// Which units read the files that are to change.
#pragma once

#include "tool/engine/Engine.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace cutidy {

struct IncludingUnit {
  Job Work;
  const UnitResult *Before = nullptr;
};

class IncludingUnits {
public:
  /// With \p Search, also parses the units outside \p Run that include one of
  /// \p Files.
  IncludingUnits(Engine &Project, const RunResult &Run,
                 const llvm::StringSet<> &Files, const Overlay &Unsaved,
                 bool Search);
  IncludingUnits(const IncludingUnits &) = delete;

  std::vector<const IncludingUnit *> of(llvm::StringRef File) const {
    return ByFile.lookup(File);
  }

private:
  std::vector<JobResult> Outsiders;
  std::deque<IncludingUnit> All;
  llvm::StringMap<std::vector<const IncludingUnit *>> ByFile;
};

/// The folders that \p Input's own command names with -I, links resolved. None
/// if its flags are borrowed, as its real command may lack them.
std::vector<std::string> includeFoldersOf(const TranslationUnit &Input);

} // namespace cutidy
