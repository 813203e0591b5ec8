// Finds the translation units that read each file which is about to be fixed. A
// fix in a header has to compile in all of them.
#pragma once

#include "tool/engine/Engine.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace cutidy {

struct IncludingUnit {
  Job UnitJob;
  /// The unit's result without the fixes.
  const UnitResult *Before = nullptr;
  /// False if it is parsed only because it includes a file that is fixed.
  bool IsInRun = true;
  /// Whether it is another unit's build for another platform.
  bool IsPort = false;
  /// Whether it has such a build that could not be parsed.
  bool HasUnseenPort = false;
};

class IncludingUnits {
public:
  /// Also parses the units that are not in \p Run but
  /// include one of \p Files, and the builds of them all for other platforms.
  IncludingUnits(Engine &Eng, const RunResult &Run,
                 const llvm::StringSet<> &Files, const Overlay &Unsaved);
  IncludingUnits(const IncludingUnits &) = delete;

  std::vector<const IncludingUnit *> of(llvm::StringRef File) const {
    return ByFile.lookup(File);
  }

  /// Returns a source that may include \p File and whose parse failed, or "".
  llvm::StringRef failedIncluderOf(llvm::StringRef File) const {
    return FailedIncluders.lookup(File);
  }

private:
  void addPorts(Engine &Eng, const llvm::StringSet<> &Files,
                const Overlay &Unsaved);

  /// These own the units that were not in the run, and their results.
  UnitList Ports;
  std::vector<JobResult> OtherResults, PortResults;
  std::deque<IncludingUnit> All;
  llvm::StringMap<std::vector<const IncludingUnit *>> ByFile;
  llvm::StringMap<llvm::StringRef> FailedIncluders;
};

/// Returns the real paths of the folders that the command of \p Input names
/// with -I. Returns none if the command is borrowed from another file, since
/// the real command may lack them.
std::vector<std::string> includeFoldersOf(const TranslationUnit &Input);

/// Returns those that all of \p Units have.
std::vector<std::string>
sharedIncludeFolders(llvm::ArrayRef<const IncludingUnit *> Units);

} // namespace cutidy
