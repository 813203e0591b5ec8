// Sets jemalloc up as the static program's allocator.
#include <malloc.h>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
// A parse grows fast and soon ends, so with small pages a tenth of its time
// would go to page faults.
const char *malloc_conf = "thp:always,metadata_thp:always,narenas:1";

// LLVM refers to this for timers that cutidy never starts. glibc's definition
// would bring glibc's allocator with it.
struct mallinfo2 mallinfo2() noexcept { return {}; }
}
// NOLINTEND(readability-identifier-naming)
