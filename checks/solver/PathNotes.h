// Helps a rule to describe a path in notes.
#pragma once

#include "checks/solver/ClaimRule.h"
#include "llvm/ADT/Twine.h"

namespace cutidy {

class PathNotes {
public:
  explicit PathNotes(const Program &Code) : Code(Code) {}

  /// Adds a note at \p Node, unless that is NoIndex, has no place in the
  /// source, or has the place of the previous note.
  void add(unsigned Node, const llvm::Twine &Message);

  /// Adds notes at the calls through which \p Path returns, at the node where
  /// it turns, and at the node that accepts it.
  void addTurnAndEnd(llvm::ArrayRef<PathSegment> Path, llvm::StringRef AtTurn,
                     llvm::StringRef AtEnd);

  /// Returns how a note names the function that holds \p Node.
  std::string functionAt(unsigned Node) const;

  NoteList take() { return std::move(Notes); }

private:
  const Program &Code;
  NoteList Notes;
};

} // namespace cutidy
