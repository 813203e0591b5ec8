// A sticky error names the latest launches, each place once and the last first.
// RUN: %cxx -std=c++11 %strict -pthread %s -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=suspect:
// RUN: %t threads 2>&1 | FileCheck %s --check-prefix=THREADS --implicit-check-not=suspect:

#include <cuda_runtime_api.h>
#include <cutidy/check.h>
#include <thread>
#include <vector>

extern "C" cudaError_t cudaGetLastError() { return cudaSuccess; }

static void first() { CUTIDY_CHECK_LAUNCH(); }
static void second() { CUTIDY_REPORT_LAUNCH(); }

static void fromManyThreads() {
  std::vector<std::thread> threads;
  for (int index = 0; index < 8; ++index)
    threads.emplace_back([index] {
      for (int round = 0; round < 100000; ++round)
        index % 2 ? first() : second();
    });
  for (std::thread &thread : threads)
    thread.join();
  CUTIDY_REPORT(cudaErrorAssert);
  // THREADS-DAG: suspect: the launch checked at {{.*}}suspects.cpp:13 in first{{$}}
  // THREADS-DAG: suspect: the launch checked at {{.*}}suspects.cpp:14 in second{{$}}
}

static void inTurn() {
  first();
  for (int round = 0; round < 1000; ++round)
    second();
  CUTIDY_REPORT(cudaErrorInvalidValue);
  CUTIDY_REPORT(cudaErrorIllegalAddress);
  // CHECK: suspects.cpp:[[@LINE-1]]: CUDA runtime error
  // CHECK:      suspect: the launch checked at {{.*}}suspects.cpp:14 in second
  // CHECK-NEXT: suspect: the launch checked at {{.*}}suspects.cpp:13 in first

  first();
  CUTIDY_CHECK_LAUNCH();
  CUTIDY_CHECK_LAUNCH();
  CUTIDY_CHECK_LAUNCH();
  CUTIDY_CHECK_LAUNCH();
  CUTIDY_CHECK_LAUNCH();
  CUTIDY_CHECK_LAUNCH();
#line 1 "a/path/that/is/far/too/long/to/be/kept/whole/so/that/only/its/end/is/left/in/the/message/that/names/it/last.cu"
  CUTIDY_CHECK_LAUNCH();
  CUTIDY_REPORT(cudaErrorLaunchFailure);
  // CHECK:         suspect: the launch checked at ...{{.*}}/names/it/last.cu:1 in inTurn
  // CHECK-COUNT-6: suspect: {{.*}} in inTurn
  // CHECK-NEXT:    suspect: {{.*}} in first
}

int main(int count, char **) { count > 1 ? fromManyThreads() : inTurn(); }
