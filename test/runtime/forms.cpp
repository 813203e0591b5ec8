// The forms that return, throw, or leave the last error.
// RUN: %cxx -std=c++11 %strict %s -o %t
// RUN: env CUTIDY_ON_ERROR=abort %t 2>&1 | FileCheck %s --implicit-check-not='error in'

#include <cuda_runtime_api.h>
#include <cutidy/check.h>

static cudaError_t lastError;
cudaError_t cudaPeekAtLastError() { return lastError; }
cudaError_t cudaGetLastError() {
  const cudaError_t error = lastError;
  lastError = cudaSuccess;
  return error;
}
cudaError_t cudaEventElapsedTime(float *, cudaEvent_t, cudaEvent_t) { return cudaErrorNotReady; }
static cudaError_t give(cudaError_t error) { return lastError = error; }

static cudaError_t returns(cudaError_t error) {
  CUTIDY_CHECK_RETURN(give(error));
  return cudaSuccess;
}

static cudaError_t launches() {
  CUTIDY_CHECK_LAUNCH_RETURN();
  return cudaSuccess;
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);
  printf("passes %d\n", returns(cudaErrorNotReady));
  // CHECK: passes 0
  printf("returns %d\n", returns(cudaErrorInvalidValue));
  // CHECK: error in returns
  // CHECK: returns 1
  CUTIDY_REPORT_KEEP(give(cudaErrorMemoryAllocation));
  // CHECK: error in main
  CUTIDY_REPORT_LAUNCH_KEEP();
  // CHECK: error in main
  printf("kept %d\n", launches());
  // CHECK: error in launches
  // CHECK: kept 2
  try {
    CUTIDY_CHECK_THROW(cudaEventElapsedTime(nullptr, nullptr, nullptr));
  } catch (const cutidy::error &caught) {
    printf("caught %d\n", caught.failure().status);
  }
  // CHECK: caught 600
  try {
    lastError = cudaErrorInvalidValue;
    CUTIDY_CHECK_LAUNCH_THROW();
  } catch (const cutidy::error &caught) {
    printf("caught %d\n", caught.failure().status);
  }
  // CHECK: caught 1
}
