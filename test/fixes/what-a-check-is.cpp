// A macro or function is a check by what it does, whatever its name.
// RUN: %check %s -- -std=c++17
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <iostream>
#include <sstream>
#include <stdexcept>

extern bool verbose;
extern int calls;
#define MPI_OK 0

#define CHECK_NOTHING(call) (call)
#define CHECK_DISCARDS(call) do { (void)(call); if (cudaGetLastError() != cudaSuccess) std::abort(); } while (0)
#define CHECK_TWICE(call) if ((call) != cudaSuccess) std::puts(cudaGetErrorString(call))
#define CHECK_ASSERTS(call) do { cudaError_t e = (call); assert(e == cudaSuccess); } while (0)
#define CHECK_SYNCS(call) do { if ((call) != cudaSuccess || cudaDeviceSynchronize()) std::abort(); } while (0)
#define CHECK_COUNTS(call) do { ++calls; if ((call) != cudaSuccess) std::abort(); } while (0)
#define CHECK_FAILS(call) do { if ((call) == cudaSuccess) std::abort(); } while (0)
#define CHECK_ONE_ERROR(call) do { if ((call) == cudaErrorMemoryAllocation) std::abort(); } while (0)
#define CHECK_IF_VERBOSE(call) do { cudaError_t e = (call); if (verbose && e != cudaSuccess) std::abort(); } while (0)
#define CHECK_LAZILY(call) do { if (verbose && (call) != cudaSuccess) std::abort(); } while (0)
#define CHECK_RETRIES(call) while ((call) != cudaSuccess) std::puts("again")
#define CHECK_BREAKS(call) if ((call) != cudaSuccess) break
#define CHECK_LEAKS(call) cudaError_t leaked = (call); if (leaked != cudaSuccess) std::abort()
#define CHECK_MPI(call) do { if ((call) != MPI_OK) std::abort(); } while (0)
#define CHECK_DRIVER(call) do { if ((CUresult)(call) != CUDA_SUCCESS) std::abort(); } while (0)
#define CHECK_NEEDS_HEADER(call) do { if ((call) != cudaSuccess) fmt::print("failed"); } while (0)
inline void checkEmpty(cudaError_t e) { if (e != cudaSuccess) {} }
inline void checkAlwaysPrints(cudaError_t e) { std::puts(cudaGetErrorString(e)); }
[[noreturn]] void checkAlwaysDies(cudaError_t e);
[[nodiscard]] inline bool checkMustBeUsed(cudaError_t e) { if (e != cudaSuccess) std::puts("no"); return !e; }

void noneIsOne() {
  cudaSetDevice(1); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(1))
}

#undef CHECK_DRIVER

#define A(x) do { switch (cudaError_t e = (x)) { case cudaSuccess: break; default: std::exit(e); } } while (0)
void bySwitch() {
  cudaSetDevice(2); // finding: cuda-unchecked-call
  // FIXED: A(cudaSetDevice(2))
}
#undef A

#define B(x) ((x) == cudaSuccess ? (void)0 : throw std::runtime_error(#x))
void byChoice() {
  for (cudaSetDevice(3); verbose;) {} // finding: cuda-unchecked-call
  // FIXED: B(cudaSetDevice(3))
}
#undef B

#define C(x) do { if (const auto e = (x); __builtin_expect(e != cudaSuccess, 0)) { \
  std::ostringstream text; text << __FILE__ << ": " << cudaGetErrorString(e); \
  throw std::runtime_error(text.str()); } } while (false)
void byStream() {
  cudaSetDevice(4); // finding: cuda-unchecked-call
  // FIXED: C(cudaSetDevice(4))
}
void notAnExpression() {
  for (cudaSetDevice(5); verbose;) {} // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(5))
}
#undef C

inline void gpuAssert(cudaError_t code, const char *file, int line, bool abort = true) {
  if (code != cudaSuccess) {
    std::fprintf(stderr, "%s %s %d\n", cudaGetErrorString(code), file, line);
    if (abort) std::exit(code);
  }
}
#define D(x) { gpuAssert((x), __FILE__, __LINE__); }
#define D_SOFT(x) { gpuAssert((x), __FILE__, __LINE__, false); }
struct ByArgument {
  ByArgument() {
    cudaSetDevice(6); // finding: cuda-unchecked-call
    // FIXED: D(cudaSetDevice(6))
  }
  ~ByArgument() {
    cudaSetDevice(7); // finding: cuda-unchecked-call
    // FIXED: D_SOFT(cudaSetDevice(7))
  }
};
#undef D
#undef D_SOFT

#define E(x) do { cudaError_t e = (x); if (e != cudaSuccess && e != cudaErrorCudartUnloading) { \
  std::cerr << cudaGetErrorName(e) << std::endl; cudaDeviceReset(); std::exit(1); } } while (0)
void withAnException() {
  cudaSetDevice(8); // finding: cuda-unchecked-call
  // FIXED: E(cudaSetDevice(8))
}
#undef E

const char *describe(cudaError_t e);
template <typename T> void generic(T result, const char *text, int line) {
  if (result) { std::printf("%s %s %d\n", describe(result), text, line); std::exit(1); }
}
#define F(x) generic((x), #x, __LINE__)
void byTemplate() {
  cudaSetDevice(9); // finding: cuda-unchecked-call
  // FIXED: F(cudaSetDevice(9))
  cuMemFree(10); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cuMemFree(10))
}
#undef F

#define G(x) do { int rc = (x); if (rc != 0) std::exit(rc); } while (0)
void provenByUse() {
  G(cudaDeviceSynchronize());
  cuMemFree(11); // finding: cuda-unchecked-call
  // FIXED: G(cuMemFree(11))
}
#undef G

#define H(x, text) do { if ((x) != cudaSuccess) { std::puts(text); std::exit(1); } } while (0)
void withMessage() {
  cudaSetDevice(0); // finding: cuda-unchecked-call
  // FIXED: H(cudaSetDevice(0), "cudaSetDevice failed");
}
#undef H

#define I(x) [&] { cudaError_t e = (x); if (e != cudaSuccess) std::abort(); }()
void byLambda() {
  cudaSetDevice(12); // finding: cuda-unchecked-call
  // FIXED: I(cudaSetDevice(12))
}
#undef I

#define J_IMPL(x, line) do { cudaError_t e##line = (x); if (e##line) std::abort(); } while (0)
#define J(x) J_IMPL(x, __LINE__)
#define J_ALIAS J
void byAlias() {
  cudaSetDevice(13); // finding: cuda-unchecked-call
  // FIXED: J_ALIAS(cudaSetDevice(13))
}
#undef J
#undef J_ALIAS

struct Member {
  void open() {
    cudaSetDevice(14); // finding: cuda-unchecked-call
    // FIXED: require(cudaSetDevice(14))
  }
  static void require(cudaError_t e) {
    if (e == cudaSuccess) return;
    throw std::runtime_error(cudaGetErrorString(e));
  }
};

void beforeTheFunction() {
  cudaSetDevice(15); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(15))
}
namespace gpu {
inline cudaError_t insist(cudaError_t e) {
  if (e != cudaSuccess) {
        cudaDeviceSynchronize(); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_REPORT(cudaDeviceSynchronize())
    std::abort();
  }
  return e;
}
void inside() {
  cudaSetDevice(16); // finding: cuda-unchecked-call
  // FIXED: insist(cudaSetDevice(16))
}
} // namespace gpu
void outside() {
  cudaSetDevice(0); // finding: cuda-unchecked-call
  // FIXED: gpu::insist(cudaSetDevice(0));
}
