// An assertion that has a function compare the status with success is a throwing check too.
// RUN: %check %s --no-fix
#include <cstdio>
#include <cuda_runtime_api.h>

struct Verdict {
  const char *why;
  bool bad() const { return why; }
  explicit operator bool() const { return why; }
};
template <typename A, typename B> Verdict equal(const A &a, const B &b) { return {a == b ? nullptr : "differs"}; }
struct Fatal {
  ~Fatal() noexcept(false) { throw 1; }
  void add(const char *);
};
#define ENFORCE_EQ(a, b) do { const Verdict &verdict = equal(a, b); if (verdict.bad()) throw verdict.why; } while (0)
#define ENFORCE(call) do { cudaError_t status = call; ENFORCE_EQ(status, cudaSuccess); } while (0)
#define INSIST_EQ(a, b) if (auto verdict = equal(a, b)) Fatal().add(verdict.why)
#define EXPECT_EQ(a, b) if (auto verdict = equal(a, b)) std::puts(verdict.why)

struct Owner {
  void *p;
  ~Owner() {
    ENFORCE(cudaFree(p)); // finding: cuda-throwing-cleanup
    ENFORCE_EQ(cudaFreeHost(p), cudaSuccess); // finding: cuda-throwing-cleanup
    INSIST_EQ(cudaDeviceSynchronize(), cudaSuccess); // finding: cuda-throwing-cleanup
    EXPECT_EQ(cudaDeviceReset(), cudaSuccess);
  }
  void resize() { ENFORCE(cudaMalloc(&p, 64)); }
};
