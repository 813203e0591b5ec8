// Where a check must let the program go on.
// RUN: %check %s -- -std=c++17
// RUN: %check %s --fix-mode=report --prefix=REPORT --no-compile -- -std=c++17
// REPORT-FIXED-NOT: MUST(cuda
// REPORT-FIXED-NOT: CUTIDY_CHECK
#include <cstdlib>
#include <cuda_runtime_api.h>
#include <memory>
#include <nvrtc.h>

#define MUST(x) do { if ((x) != cudaSuccess) throw 1; } while (0)

struct Owner {
  ~Owner() noexcept(false) {
    [] {
      cudaSetDevice(1); // finding: cuda-unchecked-call
      // FIXED: CUTIDY_REPORT(cudaSetDevice(1))
    }();
    release();
  }
  void release() {
    cudaSetDevice(2); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(2))
  }
  void mayThrow() noexcept(false) {
    cudaSetDevice(3); // finding: cuda-unchecked-call
    // FIXED: MUST(cudaSetDevice(3))
  }
  template <typename T> void mayNotThrow() noexcept(sizeof(T) > 1) {
    cudaSetDevice(4); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(4))
  }
};

void handlers() try {
  cudaSetDevice(5); // finding: cuda-unchecked-call
  // FIXED: MUST(cudaSetDevice(5))
} catch (...) {
  cudaSetDevice(6); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaSetDevice(6))
}

void atEnd() {
  cudaSetDevice(7); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaSetDevice(7))
}
__attribute__((destructor)) void unload() {
  cudaSetDevice(8); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaSetDevice(8))
}
void drop(int *) {
  cudaSetDevice(9); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaSetDevice(9))
}
struct Rewinds {
  void operator()(int *) const {
    cudaSetDevice(10); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(10))
  }
};
struct Frees {
  template <typename T> void operator()(T *p) const {
    cudaFree((void *)p); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaFree((void *)p))
  }
};
struct Fills {
  void operator()(int *p) const {
    cudaMemset(p, 0, 4); // finding: cuda-unchecked-call
    // FIXED: MUST(cudaMemset(p, 0, 4))
  }
};
struct Holder { std::unique_ptr<int, Rewinds> p; };
void registers(int *p, std::shared_ptr<int> &shared) {
  std::atexit(atEnd);
  std::atexit([] {
    cudaSetDevice(11); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(11))
  });
  std::unique_ptr<int, void (*)(int *)> unique(p, &drop);
  auto named = [](int *) {
    cudaSetDevice(12); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(12))
  };
  shared.reset(p, named);
}
template <typename T> void inTemplate(T *p) {
  std::shared_ptr<T> shared(p, [](T *) {
    cudaSetDevice(13); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(13))
  });
}

template <typename F> struct Guard { F f; ~Guard() { f(); } };
void guarded() {
  auto undo = [] {
    cudaSetDevice(14); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(14))
  };
  Guard<decltype(undo)> guard{undo};
}

void failurePaths(int n) {
  cudaError_t e = cudaDeviceSynchronize();
  if (e == cudaSuccess)
    cudaSetDevice(15); // finding: cuda-unchecked-call
    // FIXED: MUST(cudaSetDevice(15))
  else
    cudaSetDevice(16); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(16))
  if (e || n == 0)
    cudaSetDevice(17); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(17))
  switch (e) {
  case cudaSuccess:
    cudaSetDevice(18); // finding: cuda-unchecked-call
    // FIXED: MUST(cudaSetDevice(18))
    break;
  default:
    ++n;
    cudaSetDevice(19); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(19))
  }
  if (n < 0) {
    cudaSetDevice(20); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaSetDevice(20))
    std::exit(EXIT_FAILURE);
  }
  if (n == 1) {
    cudaSetDevice(21); // finding: cuda-unchecked-call
    // FIXED: MUST(cudaSetDevice(21))
    std::exit(EXIT_SUCCESS);
  }
  if (!e) return;
  cudaSetDevice(22); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaSetDevice(22))
}

#define OR_LEAVE(x) if ((x) != cudaSuccess) goto leave
void cleanUp(void *p) {
  OR_LEAVE(cudaDeviceSynchronize());
leave:
  cudaFreeHost(p); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaFreeHost(p))
  cudaFree(p); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaFree(p))
}

void toleratedOnPurpose(void *p) {
  cudaHostUnregister(p); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaHostUnregister(p))
  cudaGetLastError();
}

bool hasAFallback(float *p, float *other) {
  cudaMalloc((void **)&p, 4); // finding: cuda-unchecked-call
  if (p == nullptr) return false;
  // FIXED: CUTIDY_REPORT(cudaMalloc((void **)&p, 4));
  cudaMalloc((void **)&p, 8); // finding: cuda-unchecked-call
  if (!other) return false;
  // FIXED: MUST(cudaMalloc((void **)&p, 8));
  return true;
}

void compile(nvrtcProgram program, char *log) {
  nvrtcCompileProgram(program, 0, nullptr); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(nvrtcCompileProgram(program, 0, nullptr))
  nvrtcGetProgramLog(program, log); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK_THROW(nvrtcGetProgramLog(program, log))
}

cudaError_t readsLater(void *r) noexcept {
  cudaFree(r); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT_KEEP(cudaFree(r));
  r = nullptr;
  return cudaGetLastError();
}
