// Turns the nodes of a path into the notes of a finding. A rule adds the nodes
// that it wants to show, in order, and then calls take().
#pragma once

#include "checks/solver/ClaimRule.h"
#include "llvm/ADT/Twine.h"

namespace cutidy {

class PathNotes {
public:
  explicit PathNotes(const Program &Code) : Code(Code) {}

  /// Adds a note at \p Node, unless that is NoIndex, has no source location, or
  /// has the same location as the previous note.
  void add(unsigned Node, const llvm::Twine &Message);

  /// Adds notes at the calls to which \p Path returns, at the node where it
  /// enters the second state, and at the node that accepts it.
  void addStateChangeAndEnd(llvm::ArrayRef<PathSegment> Path,
                            llvm::StringRef AtStateChange,
                            llvm::StringRef AtEnd);

  /// Whether \p Node is a call that may have several targets: a virtual one,
  /// one through a pointer, or one to a function with several definitions.
  bool isIndirectCall(unsigned Node) const;

  /// Returns how a note names the function that holds \p Node.
  std::string functionAt(unsigned Node) const;

  NoteList take() { return std::move(Notes); }

private:
  const Program &Code;
  NoteList Notes;
};

} // namespace cutidy
