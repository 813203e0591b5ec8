// Which check a launch gets.
// RUN: %check %s
#include <cstdio>
#include <cstdlib>

__global__ void k(int) {}
cudaStream_t next();

void ours(cudaStream_t *streams, int i) {
  k<<<1, 1, 0, streams[i]>>>(0); // finding: cuda-unchecked-launch
  // FIXED: CUTIDY_CHECK_LAUNCH(streams[i]);
  k<<<1, 1, 0, streams[i++]>>>(0); // finding: cuda-unchecked-launch
  // FIXED: CUTIDY_CHECK_LAUNCH();
  k<<<1, 1, 0, next()>>>(0); // finding: cuda-unchecked-launch
  // FIXED: CUTIDY_CHECK_LAUNCH();
}

template <typename T> void inTemplate(T n, cudaStream_t s) {
  k<<<n, 1, 0, s>>>(n); // finding: cuda-unchecked-launch
  // FIXED: CUTIDY_CHECK_LAUNCH(s);
}
template void inTemplate(int, cudaStream_t);

void afterAToleratedFailure(void **p) {
  if (cudaMalloc(p, 1 << 30) != cudaSuccess) *p = nullptr;
  k<<<1, 1>>>(0); // finding: cuda-unchecked-launch
  // FIXED: CUTIDY_REPORT_LAUNCH();
}

#define MUST(x) do { if ((x) != cudaSuccess) std::abort(); } while (0)
#define WAITS() do { MUST(cudaGetLastError()); MUST(cudaDeviceSynchronize()); } while (0)
#define ONLY_WAITS() MUST(cudaDeviceSynchronize())
#define DISPATCH(...) __VA_ARGS__()
void callCheck() {
  k<<<1, 1>>>(1); // finding: cuda-unchecked-launch
  // FIXED: k<<<1, 1>>>(1);
  // FIXED-NEXT: MUST(cudaGetLastError());
  DISPATCH([&] {
    k<<<1, 1>>>(2); // finding: cuda-unchecked-launch
  });
  // FIXED: k<<<1, 1>>>(2);
  // FIXED-NEXT: MUST(cudaGetLastError());
}

inline void lastError(const char *text, int line, bool stops) {
  cudaError_t e = cudaGetLastError();
  if (cudaSuccess != e) {
    std::printf("%s %d\n", text, line);
    if (stops) std::exit(1);
  }
}
#define getLast(text) lastError(text, __LINE__, true)
#define printLast(text) lastError(text, __LINE__, false)
void launchCheck() {
  k<<<1, 1>>>(3); // finding: cuda-unchecked-launch
  // FIXED: getLast("k launch failed");
}
void quiet() noexcept {
  k<<<1, 1>>>(4); // finding: cuda-unchecked-launch
  // FIXED: printLast("k launch failed");
}
#undef getLast
#undef printLast

#define LAUNCHED MUST(cudaPeekAtLastError())
void withoutParentheses() {
  k<<<1, 1>>>(5); // finding: cuda-unchecked-launch
  // FIXED: {{^}}  LAUNCHED;
}
#undef LAUNCHED

static void launched() { MUST(cudaGetLastError()); }
void function() {
  k<<<1, 1>>>(6); // finding: cuda-unchecked-launch
  // FIXED: {{^}}  launched();
}
