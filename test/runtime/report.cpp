// RUN: %cxx -std=c++11 %strict %s -pthread -o %t
// RUN: env CUTIDY_ON_ERROR=abort %t 2>&1 | FileCheck %s --implicit-check-not='error in'
// RUN: %t handler 2>&1 | FileCheck %s --check-prefix=HANDLER

#include <cuda_runtime_api.h>
#include <cutidy/check.h>
#include <thread>

// As much of the runtime as the header uses.
static thread_local cudaError_t lastError;
cudaError_t cudaPeekAtLastError() { return lastError; }
cudaError_t cudaGetLastError() {
  const cudaError_t error = lastError;
  lastError = cudaSuccess;
  return error;
}
const char *cudaGetErrorName(cudaError_t) { return "NAME"; }
const char *cudaGetErrorString(cudaError_t) { return errno = 0, "100%s"; }
static cudaError_t fail(cudaError_t error) { return lastError = error; }

static void flood() {
  for (int i = 0; i < 250; ++i)
    CUTIDY_REPORT(fail(cudaErrorInvalidPitchValue));
}

int main(int argc, char **) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  if (argc > 1) {
    cutidy_set_handler([](const cutidy_failure *, void *) { throw 1; }, nullptr);
    CUTIDY_REPORT(fail(cudaErrorUnknown));
    puts("not thrown");
    // HANDLER: (999)
    // HANDLER: not thrown
    return 0;
  }

  errno = EDOM;
  CUTIDY_REPORT(fail(cudaErrorMemoryAllocation));
  // CHECK: report.cpp:[[@LINE-1]]: CUDA runtime error in main: NAME (2): 100%s
  printf("cleared: %d, errno kept: %d\n", !lastError, errno == EDOM);
  // CHECK: cleared: 1, errno kept: 1

  // A pending launch error is not the reported one, so it stays.
  lastError = cudaErrorInvalidValue;
  CUTIDY_REPORT(cudaErrorUnknown);
  // CHECK: report.cpp:[[@LINE-1]]: CUDA runtime error in main: NAME (999)
  CUTIDY_REPORT_LAUNCH();
  // CHECK:      report.cpp:[[@LINE-1]]: CUDA runtime error in main: NAME (1)
  // CHECK-NEXT: call: the kernel launch before this check
  // CHECK-NEXT: hint: look for an empty grid

  (void)fail(cudaErrorPeerAccessAlreadyEnabled);
  CUTIDY_REPORT_LAUNCH();
  // CHECK: report.cpp:[[@LINE-1]]: CUDA runtime error in main: NAME (704)
  // CHECK: hint: an earlier call may have left this error

  CUTIDY_REPORT(fail(cudaErrorCudartUnloading));
  CUTIDY_CHECK(fail(cudaErrorCudartUnloading));
  // CHECK: report.cpp:[[@LINE-1]]: CUDA runtime error in main: NAME (4)
  // CHECK: hint: the program is exiting

  std::thread threads[4];
  for (std::thread &thread : threads)
    thread = std::thread(flood);
  for (std::thread &thread : threads)
    thread.join();
  // CHECK-DAG: error in flood: NAME (12): 100%s{{$}}
  // CHECK-DAG: error in flood: NAME (12): 100%s [10 times]
  // CHECK-DAG: error in flood: NAME (12): 100%s [100 times]
  // CHECK-DAG: error in flood: NAME (12): 100%s [1000 times]
}
