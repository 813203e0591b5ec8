// Tunes the C library's allocator for a process that grows fast and soon ends.
#pragma once

namespace cutidy {

/// Makes the heap grow in large steps. Otherwise page faults and system calls
/// for memory take a tenth of the time.
void prepareHeap();

} // namespace cutidy
