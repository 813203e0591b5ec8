// The last error can be read without a call of cudaGetLastError in the function's own text.
// RUN: %check %s --no-fix -- -std=c++17
#include <cstdlib>
#include <functional>
#include <system_error>

__global__ void step() {}
void must(cudaError_t status = cudaPeekAtLastError()) {
  if (status)
    abort();
}
void ignores(cudaError_t status = cudaPeekAtLastError()) {}

void defaultArgument() {
  step<<<1, 1>>>();
  must();
  step<<<1, 1>>>(); // finding: cuda-unchecked-launch
  must(cudaDeviceSynchronize());
  ignores();
}

struct Snapshot {
  cudaError_t status{cudaGetLastError()};
};
void memberInitializer() {
  step<<<1, 1>>>();
  must(Snapshot{}.status);
}

cudaError_t (*const table[])() = {cudaGetLastError, cudaPeekAtLastError};
void throughTable(int index) {
  step<<<1, 1>>>();
  must(table[index]());
}
void throughInvoke() {
  step<<<1, 1>>>();
  must(std::invoke(cudaGetLastError));
}

std::error_code toCode(cudaError_t status) { return {status, std::system_category()}; }
std::error_code leavesOnAFailure() {
  step<<<1, 1>>>();
  const std::error_code code = toCode(cudaDeviceSynchronize());
  if (code)
    return code;
  return toCode(cudaGetLastError());
}

// A callable that is only called by the function that gets it runs nowhere else.
void checked(const std::function<void()> &work) {
  work();
  must();
}
void unchecked(std::function<void()> work) { work(); }
std::function<void()> queued;
void keeps(std::function<void()> work) {
  work();
  must();
  queued = work;
}
void runQueued() { queued(); }
void callables() {
  checked([] { step<<<1, 1>>>(); });
  unchecked([] { step<<<1, 1>>>(); }); // finding: cuda-unchecked-launch
}
void stored() {
  keeps([] { step<<<1, 1>>>(); }); // finding: cuda-unchecked-launch
}

template <class Work> void forwards(Work &&work) {
  std::forward<Work>(work)();
  must();
}
void forwarded() {
  forwards([] { step<<<1, 1>>>(); });
}

// A plain pointer, whose caller does not check, can hold only a lambda without captures.
std::function<void(long)> wrapped;
void (*plain)(long);
void runBoth() {
  wrapped(1);
  must();
  plain(1);
}
void lambdas(int blocks) {
  wrapped = [blocks](long) { step<<<blocks, 1>>>(); };
  plain = [](long) { step<<<1, 1>>>(); }; // finding: cuda-unchecked-launch
}
