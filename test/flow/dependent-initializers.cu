// In a template, an initializer in parentheses is an expression with no type at all.
// RUN: %check %s
#include <cuda_runtime.h>

__global__ void kernel() {}

template <class T> void flag(T owner, void *p) {
  bool owned(owner);
  if (owned)
    cudaFree(p); // finding: cuda-unchecked-call
}

template <class T> void pair(int n) {
  T both(n, n);
  if (both)
    kernel<<<1, 1>>>(); // finding: cuda-unchecked-launch
}

template <class T> void counters(unsigned n) {
  for (T i(0); i < n; ++i)
    kernel<<<1, 1>>>(); // finding: cuda-unchecked-launch
  for (T i(0, 1); 0 < i; ++i)
    kernel<<<1, 1>>>(); // finding: cuda-unchecked-launch
  for (T i(0, 1); i != 0; ++i)
    kernel<<<1, 1>>>(); // finding: cuda-unchecked-launch
}

template <class T> bool status(T *p) {
  T first(cudaFree(p));
  bool failed(first != cudaSuccess);
  if (failed)
    return false;
  T *made = new T(p, first);
  T none(made, failed), *copy(made);
  return none || copy;
}

template <class T> struct Holder : T {
  Holder(void *p) : T(p, 1), error(cudaFree(p)) {}
  T error;
};
