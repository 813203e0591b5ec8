// Which units read the files that are to change.
#pragma once

#include "tool/engine/Engine.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace cutidy {

struct Reader {
  Job Work;
  const UnitResult *Before = nullptr;
};

class Readers {
public:
  /// With \p Search, also parses the units outside \p Run that include one of
  /// \p Files.
  Readers(Engine &Project, const Outcome &Run, const llvm::StringSet<> &Files,
          const Overlay &Unsaved, bool Search);
  Readers(const Readers &) = delete;

  std::vector<const Reader *> of(llvm::StringRef File) const {
    return ByFile.lookup(File);
  }

private:
  std::vector<JobResult> Outsiders;
  std::deque<Reader> All;
  llvm::StringMap<std::vector<const Reader *>> ByFile;
};

/// The folders that \p Input's own command names with -I, links resolved. None
/// if its flags are borrowed, as its real command may lack them.
std::vector<std::string> includeFoldersOf(const Unit &Input);

} // namespace cutidy
