// RUN: %cxx -std=c++11 %strict %s %link_cudart -pthread -o %t
// DEFINE: %{run} = sh -c '"$@" 2>&1; echo "exit status $?"' --

// A status of 256 would wrap to 0 if it were the exit status.
// RUN: %{run} %t default | FileCheck %s --check-prefix=EXIT
// RUN: %{run} env CUTIDY_ON_ERROR=exit %t log | FileCheck %s --check-prefix=EXIT
// RUN: %{run} env CUTIDY_ON_ERROR=exit %t handler | FileCheck %s --check-prefix=EXIT
// EXIT:      before
// EXIT-NEXT: policy.cpp:[[#]]: CUDA runtime error in work: {{.*}} (256):
// EXIT-NEXT:   call: fail(256)
// EXIT-NEXT: exit status 1{{$}}

// RUN: ulimit -c 0; %{run} %t abort | FileCheck %s --check-prefix=ABORT
// ABORT: call: fail(256)
// ABORT: exit status 134

// RUN: %{run} %t log | FileCheck %s --check-prefix=LOG
// RUN: %{run} env CUTIDY_ON_ERROR=log %t abort | FileCheck %s --check-prefix=LOG
// LOG:      call: fail(256)
// LOG-NEXT: after
// LOG-NEXT: exit status 0

// RUN: %{run} %t throw | FileCheck %s --check-prefix=THROW
// RUN: %{run} env CUTIDY_ON_ERROR=throw %t default | FileCheck %s --check-prefix=THROW
// RUN: %cxx %strict -DCUTIDY_DEFAULT_POLICY=CUTIDY_THROW %s %link_cudart -pthread -o %t.throws
// RUN: %{run} %t.throws default | FileCheck %s --check-prefix=THROW
// THROW:      before
// THROW-NEXT: caught 256 from line [[LINE:[0-9]+]] in work: {{.*}}policy.cpp:[[LINE]]: CUDA runtime
// THROW:      exit status 0

// RUN: %{run} %t handler | FileCheck %s --check-prefix=HANDLER
// HANDLER:      before
// HANDLER-NEXT: my data: fatal=1 count=1 fail(256)
// HANDLER-NEXT: after

// RUN: %{run} env CUTIDY_ON_ERROR=ignore %t default | FileCheck %s --check-prefix=TYPO
// TYPO:      note: CUTIDY_ON_ERROR is ignored, as it is none of exit, abort, throw and log
// TYPO-NEXT: exit status 1

// A second failure while exiting, and many threads failing at once.
// RUN: %{run} %t at-exit | FileCheck %s --check-prefix=AGAIN
// AGAIN-COUNT-2: call: fail(256)
// AGAIN-NEXT:    exit status 1{{$}}
// RUN: %{run} %t threads | FileCheck %s --check-prefix=THREADS
// THREADS-NOT: after
// THREADS:     exit status 1{{$}}

#include <cuda_runtime_api.h>
#include <cutidy/check.h>
#include <string>
#include <thread>

static cudaError_t fail(int status) { return static_cast<cudaError_t>(status); }
static void work() { CUTIDY_CHECK(fail(256)); }

static void handle(const cutidy_failure *failure, void *data) {
  printf("%s: fatal=%d count=%u %s\n", static_cast<char *>(data),
         failure->fatal, failure->count, failure->call);
}

int main(int, char **argv) {
  const std::string mode = argv[1];
  static char data[] = "my data";
  if (mode == "abort")
    cutidy_set_policy(CUTIDY_ABORT);
  if (mode == "log")
    cutidy_set_policy(CUTIDY_LOG);
  if (mode == "throw")
    cutidy_set_policy(CUTIDY_THROW);
  if (mode == "handler")
    cutidy_set_handler(handle, data);
  if (mode == "at-exit")
    atexit(work);
  if (mode == "threads") {
    std::thread threads[8];
    for (std::thread &thread : threads)
      thread = std::thread(work);
    for (std::thread &thread : threads)
      thread.join();
  }
  puts("before");
  try {
    work();
    puts("after");
  } catch (const cutidy::error &error) {
    printf("caught %d from line %d in %s: %s\n", error.failure().status,
           error.failure().line, error.failure().function, error.what());
  }
}
