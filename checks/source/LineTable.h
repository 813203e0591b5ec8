// Converts between byte offsets and line numbers.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cutidy {

inline constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// Counts lines from 1 as Clang does: "\n", "\r\n" and a lone "\r" each end
/// one.
class LineTable {
public:
  explicit LineTable(llvm::StringRef Text);

  unsigned lineCount() const { return Starts.size(); }
  unsigned lineAt(size_t Offset) const;
  /// Returns the size of the text if there is no such line.
  unsigned startOf(unsigned Line) const {
    return Line - 1 < Starts.size() ? Starts[Line - 1] : Size;
  }

private:
  std::vector<unsigned> Starts = {0};
  unsigned Size;
};

} // namespace cutidy
