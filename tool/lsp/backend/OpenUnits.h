// The results of the units that are open in the editor, kept up to date.
#pragma once

#include "tool/engine/UnitScheduler.h"
#include "tool/frontend/PausedParse.h"
#include <list>
#include <string>
#include <vector>

namespace cutidy::lsp {

class OpenUnits {
public:
  /// Work is dropped when \p Interrupter speaks.
  explicit OpenUnits(const Subprocess &Interrupter)
      : Interrupter(Interrupter) {}

  /// Nothing for a unit that is not open or whose parse fails. The engine's own
  /// workers then take it, and say what is wrong.
  std::optional<JobResult> resultOf(const Job &Work, const Overlay &Open,
                                    const WorkerLimits &Limits);

  /// Forgets what closed files needed and, if \p DiskChanged, what a changed
  /// system header or a new header may have outdated.
  void tidy(const Overlay &Open, bool DiskChanged);

private:
  struct Entry {
    /// The unit's command and settings.
    std::string Key;
    /// The open file for whose sake it is kept.
    std::string Owner;
    std::optional<UnitResult> Result;
    std::optional<PausedParse> Parse;
  };
  bool update(Entry &Known, const Job &Work, const Overlay &Open,
              const WorkerLimits &Limits);
  void limitMemory();

  const Subprocess &Interrupter;
  /// Those whose owner was edited last come first.
  std::list<Entry> Entries;
};

} // namespace cutidy::lsp
