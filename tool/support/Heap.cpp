#include "tool/support/Heap.h"
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace cutidy {

void prepareHeap() {
#ifdef M_ARENA_MAX
  constexpr int Padding = 256 << 20, LargestBlock = 32 << 20;
  // A thread's own arena grows by one system call for every few pages.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, Padding);
  mallopt(M_MMAP_THRESHOLD, LargestBlock);
  mallopt(M_TRIM_THRESHOLD, 2 * Padding);
  // Allocating a large block makes the heap grow by the padding.
  char *Before = static_cast<char *>(sbrk(0));
  void *volatile Block = std::malloc(LargestBlock / 2);
  std::free(Block);
  char *After = static_cast<char *>(sbrk(0));
  if (After > Before)
    madvise(Before, After - Before, MADV_HUGEPAGE);
#endif
}

} // namespace cutidy
