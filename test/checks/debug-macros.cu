// RUN: %check %s
void require(cudaError_t);

#ifdef NDEBUG
#define VERIFY(call) (call)
#define DEBUG_ONLY(call)
#define VERIFY_LAUNCH()
#else
#define VERIFY(call) require(call)
#define DEBUG_ONLY(call) require(call)
#define VERIFY_LAUNCH() require(cudaGetLastError())
#endif
#if defined(_DEBUG)
#define QUIET(call) require(call)
#else
#define QUIET(call) (void)(call)
#endif
#ifdef PARANOID
#define OPTIONAL(call) require(call)
#else
#define OPTIONAL(call) static_cast<void>(call)
#endif
#ifdef NDEBUG
#define ALWAYS(call) require(call)
#else
#define ALWAYS(call) require(call), require(cudaDeviceSynchronize())
#endif
#define IGNORE(call) (void)(call)

void calls(void *p) {
  VERIFY(cudaFree(p)); // finding: cuda-check-in-assert
  // MESSAGES: 'cudaFree' is checked only in a debug build, by the macro 'VERIFY'
  // MESSAGES: :5:9: note: this definition checks nothing
  DEBUG_ONLY(cudaFree(p)); // finding: cuda-check-in-assert
  DEBUG_ONLY(cudaDeviceSynchronize());
  QUIET(cudaFree(p)); // finding: cuda-check-in-assert
  OPTIONAL(cudaFree(p)); // finding: cuda-unchecked-call
  ALWAYS(cudaFree(p));
  IGNORE(cudaFree(p));
  cudaError_t status = cudaFree(p); // finding: cuda-check-in-assert
  QUIET(status);
}

__global__ void kernel() {}
void launches() {
  kernel<<<1, 1>>>();
  VERIFY_LAUNCH();
  require(cudaGetLastError());
  VERIFY_LAUNCH();
  kernel<<<1, 1>>>();
  VERIFY_LAUNCH(); // finding: cuda-check-in-assert
}
