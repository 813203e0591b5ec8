// A range of bytes in a file, and a search in sorted lists of such ranges.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <vector>

namespace cutidy {

/// A half-open range of byte offsets in a file.
struct Span {
  unsigned Begin = 0;
  unsigned End = 0;
};

/// Returns those of the sorted spans \p All that begin within \p Bytes.
template <typename T>
llvm::ArrayRef<T> beginningIn(const std::vector<T> &All, Span Bytes) {
  auto IndexOf = [&](unsigned Offset) -> size_t {
    return llvm::partition_point(
               All, [&](const T &Item) { return Item.Begin < Offset; }) -
           All.begin();
  };
  size_t First = IndexOf(Bytes.Begin);
  return llvm::ArrayRef(All).slice(First,
                                   std::max(First, IndexOf(Bytes.End)) - First);
}

} // namespace cutidy
