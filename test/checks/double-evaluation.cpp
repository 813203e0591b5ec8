// RUN: %check %s
#include <cuda_runtime_api.h>

[[noreturn]] void die(const char *);
extern bool quiet;

#define TWICE(call) if ((call) != cudaSuccess) die(cudaGetErrorString(call))
#define THROUGH(call) do { TWICE(call); } while (0)
#define ONCE(call) if (decltype(call) status_ = (call)) die(#call)
#define EITHER(call) if (quiet) (void)(call); else ONCE(call)
#define RETRY(call)                                                            \
  do {                                                                         \
    cudaError_t status_ = (call);                                              \
    for (int try_ = 0; status_ != cudaSuccess && try_ < 3; ++try_)             \
      status_ = (call);                                                        \
    ONCE(cudaError_t(status_ + 0));                                            \
  } while (0)
#define RUN_THEN_TEST(call) call; ONCE(call)

void repeats(void *p) {
  TWICE(cudaFree(p)); // finding: cuda-double-evaluation
  // MESSAGES: warning: 'cudaFree' can run twice, as the macro 'TWICE' repeats its argument
  // MESSAGES: :7:71: note: it is evaluated again here
  THROUGH(cudaFree(p)); // finding: cuda-double-evaluation
  // MESSAGES: warning: 'cudaFree' can run twice, as the macro 'TWICE' repeats its argument
  TWICE(cudaGetLastError()); // finding: cuda-double-evaluation
  RUN_THEN_TEST(cudaFree(p)); // finding: cuda-double-evaluation
}

void once(void *p) {
  for (int i = 0; i < 2; ++i) {
    EITHER(cudaFree(p));
  }
  ONCE(cudaFree(p));
  RETRY(cudaFree(p));
  cudaError_t status = cudaFree(p);
  TWICE(status);
}
