// RUN: %check %s -- -std=c++17
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>

#define HIDES(x) do { cudaError_t id = (x); if (id != cudaSuccess) std::abort(); } while (0)
#define CURRENT id
struct Device {
  int id;
  void use(Device other) {
    cudaSetDevice(id); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_CHECK(cudaSetDevice(id))
    cudaSetDevice(CURRENT); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_CHECK(cudaSetDevice(CURRENT))
    cudaSetDevice(other.id); // finding: cuda-unchecked-call
    // FIXED: HIDES(cudaSetDevice(other.id))
  }
};

template <int, int> cudaError_t pair();
void commas() {
  pair<1, 2>(); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(pair<1, 2>());
#define FORWARDS(...) HIDES(__VA_ARGS__)
  pair<3, 4>(); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(pair<3, 4>());
#define TAKES_ALL(...) HIDES((__VA_ARGS__))
  pair<5, 6>(); // finding: cuda-unchecked-call
  // FIXED: TAKES_ALL(pair<5, 6>());
}
#undef HIDES

#define JUMPS(x) do { status = (x); if (status != cudaSuccess) goto done; } while (0)
cudaError_t hasBoth() {
  cudaError_t status = cudaSuccess;
  cudaSetDevice(1); // finding: cuda-unchecked-call
  // FIXED: JUMPS(cudaSetDevice(1))
  [] {
    cudaSetDevice(2); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_CHECK(cudaSetDevice(2))
  }();
  if (status != cudaSuccess) goto done;
done:
  cudaSetDevice(3); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_REPORT(cudaSetDevice(3))
  return status;
}
cudaError_t hasNoLabel() {
  cudaError_t status = cudaSuccess;
  cudaSetDevice(4); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK_RETURN(cudaSetDevice(4))
  return status;
}
void hasNoVariable(bool skip) {
  if (skip) goto done;
  { cudaError_t status = cudaSuccess; (void)status; }
  cudaSetDevice(5); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(5))
done:;
}
cudaError_t wouldCrossAnInitializer() {
  cudaError_t status = cudaSuccess;
  cudaSetDevice(6); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK_RETURN(cudaSetDevice(6))
  int device = std::rand();
  cudaSetDevice(device); // finding: cuda-unchecked-call
  // FIXED: JUMPS(cudaSetDevice(device))
done:
  return status;
}
#undef JUMPS

#define GIVES_STATUS(x) do { cudaError_t e = (x); if (e != cudaSuccess) return e; } while (0)
#define GIVES_FALSE(x) do { if ((x) != cudaSuccess) return false; } while (0)
#define GIVES_CODE(x) do { if ((x) != cudaSuccess) return EXIT_FAILURE; } while (0)
#define GIVES_NULL(x) do { if ((x) != cudaSuccess) return nullptr; } while (0)
#define GIVES_NOTHING(x) do { if ((x) != cudaSuccess) { std::puts(#x); return; } } while (0)
enum class Result { Good, Bad };
#define GIVES_RESULT(x) do { if ((x) != cudaSuccess) return Result::Bad; } while (0)
bool toBool() {
  cudaSetDevice(7); // finding: cuda-unchecked-call
  // FIXED: GIVES_FALSE(cudaSetDevice(7))
  return true;
}
int toInt() {
  cudaSetDevice(8); // finding: cuda-unchecked-call
  // FIXED: GIVES_CODE(cudaSetDevice(8))
  return 0;
}
float *toPointer() {
  cudaSetDevice(9); // finding: cuda-unchecked-call
  // FIXED: GIVES_NULL(cudaSetDevice(9))
  return nullptr;
}
Result toResult() {
  cudaSetDevice(10); // finding: cuda-unchecked-call
  // FIXED: GIVES_RESULT(cudaSetDevice(10))
  return Result::Good;
}
float toFloat() {
  cudaSetDevice(11); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(11))
  return 0;
}
auto deduced() {
  cudaSetDevice(12); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(12))
  return cudaSuccess;
}
template <typename T> T dependent() {
  cudaSetDevice(13); // finding: cuda-unchecked-call
  // FIXED: CUTIDY_CHECK(cudaSetDevice(13))
  return T();
}
template cudaError_t dependent();
void lambdas() {
  cudaSetDevice(14); // finding: cuda-unchecked-call
  // FIXED: GIVES_NOTHING(cudaSetDevice(14))
  (void)[]() -> cudaError_t {
    cudaSetDevice(15); // finding: cuda-unchecked-call
    // FIXED: GIVES_STATUS(cudaSetDevice(15))
    return cudaSuccess;
  };
  (void)[] {
    cudaSetDevice(16); // finding: cuda-unchecked-call
    // FIXED: CUTIDY_CHECK(cudaSetDevice(16))
    return cudaSuccess;
  };
}
#undef GIVES_NOTHING

#define LOGS(x) do { if ((x) != cudaSuccess) std::puts(#x); } while (0)
void aLoggerBeforeOurs() {
  LOGS(cudaSetDevice(0)); LOGS(cudaSetDevice(0)); LOGS(cudaSetDevice(0));
  cudaSetDevice(17); // finding: cuda-unchecked-call
  // FIXED: LOGS(cudaSetDevice(17))
}
#define A_RARE(x) do { if ((x) != cudaSuccess) std::abort(); } while (0)
#define USUAL(x) do { if ((x) != cudaSuccess) std::exit(1); } while (0)
void fatalThenMostUsed() {
  A_RARE(cudaSetDevice(0)); USUAL(cudaSetDevice(0)); USUAL(cudaSetDevice(0));
  cudaSetDevice(18); // finding: cuda-unchecked-call
  // FIXED: USUAL(cudaSetDevice(18))
}
#define WRAPPER(x) USUAL(x)
void whatTheFileUsesBeforeAnIdleWrapper() {
  cudaSetDevice(19); // finding: cuda-unchecked-call
  // FIXED: USUAL(cudaSetDevice(19))
}
#undef USUAL
#define USUAL(x) (void)(x)
void afterARedefinition() {
  cudaSetDevice(20); // finding: cuda-unchecked-call
  // FIXED: A_RARE(cudaSetDevice(20))
}
