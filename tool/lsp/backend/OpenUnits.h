// Keeps the results of the units that are open in the editor up to date. It
// holds a PausedParse for the most recently edited ones, so that an edit does
// not parse their headers again. The backend uses it as the engine's
// JobProvider.
#pragma once

#include "tool/engine/UnitScheduler.h"
#include "tool/frontend/PausedParse.h"
#include <list>
#include <optional>
#include <string>

namespace cutidy::lsp {

class OpenUnits {
public:
  /// A parse is abandoned as soon as \p Interrupter has a message.
  explicit OpenUnits(const Subprocess &Interrupter)
      : Interrupter(Interrupter) {}

  /// Returns nothing if the unit is not open or its parse fails. The engine's
  /// own workers then parse it, and report any failure.
  std::optional<JobResult> resultOf(const Job &UnitJob, const Overlay &Open,
                                    const WorkerLimits &Limits);

  /// Drops the entries of closed files. If \p DiskChanged, it also drops those
  /// that a changed system header or a new header may have outdated.
  void dropOutdated(const Overlay &Open, bool DiskChanged);

private:
  struct Entry {
    /// The unit's encoded file, command and options.
    std::string Key;
    /// The open file for which the entry is kept: the main file or a header.
    std::string Owner;
    std::optional<UnitResult> Result;
    std::optional<PausedParse> Parse;
  };
  /// Brings the entry's result up to date. Returns false if the parse fails or
  /// is interrupted.
  bool update(Entry &Cached, const Job &UnitJob, const Overlay &Open,
              const WorkerLimits &Limits);
  void limitMemory();

  const Subprocess &Interrupter;
  /// The entries, with the most recently edited first.
  std::list<Entry> Entries;
};

} // namespace cutidy::lsp
