// A program that loads the driver with dlopen links nothing new, even if it has
// pointers named after the driver's functions, and gets the driver's help.
// RUN: rm -rf %t && mkdir %t
// RUN: %cc -shared -fPIC -Wl,-soname,libcuda.so.1 %S/Inputs/mock_driver.c -o %t/libcuda.so.1
// RUN: %cc -I%runtime -rdynamic %s -ldl -pthread -o %t/program
// RUN: %t/program %t/libcuda.so.1 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not='  driver:' --implicit-check-not=hint:

#define cuGetErrorName declared_cuGetErrorName
#include <cuda.h>
#undef cuGetErrorName
#include <cutidy/check.h>
#include <dlfcn.h>
#include <pthread.h>

CUresult (*cuGetErrorName)(CUresult, const char **);
static CUresult fail(int status) { return (CUresult)status; }
static CUresult (*my_cuMemFree)(int) = fail;

int main(int argc, char **argv) {
  CUTIDY_REPORT(fail(3));
  // CHECK: driver.c:[[@LINE-1]]: CUDA driver error in main: CUDA_ERROR_NOT_INITIALIZED (3)

  void *driver = dlopen(argv[argc - 1], RTLD_NOW | RTLD_LOCAL);
  void (*write_log)(int, pthread_t, const char *) = dlsym(driver, "mock_log");
  void (*poison)(void) = dlsym(driver, "mock_poison");
  const pthread_t self = pthread_self();

  CUTIDY_REPORT(
      write_log(0, self, "A tolerated failure"),
      write_log(0, self, "Returning 1 (INVALID_VALUE) from cuMemsetD8"),
      write_log(0, self, "The block is too large"),
      write_log(0, self + 1, "Another thread's reason"),
      write_log(1, self, "Returning 1 (INVALID_VALUE) from cuLaunch"),
      write_log(1, self + 1, "Returning 1 (INVALID_VALUE) from cuInit"),
      fail(1));
  // CHECK:      CUDA driver error in main: NAME (1): description
  // CHECK-NEXT:   call:
  // CHECK-NEXT:   driver: The block is too large{{$}}

  // None of these has a reason of its own: it is spent, is that of an earlier
  // call, belongs to another status, is too old, or is missing.
  CUTIDY_REPORT(fail(1));
  write_log(2, self, "A tolerated failure");
  write_log(2, self, "Returning 1 (INVALID_VALUE) from cuMemsetD8");
  CUTIDY_REPORT(fail(1));
  CUTIDY_REPORT(write_log(2, self, "Event handle is NULL"),
                write_log(2, self, "Returning 400 (INVALID_HANDLE) from cuX"),
                fail(1));
  CUTIDY_REPORT(write_log(3, self, "devPtr cannot be NULL"), fail(21));
  CUTIDY_REPORT(write_log(4, self, "Invalid device number 9"), fail(1));
  CUTIDY_REPORT(write_log(5, self, "devPtr cannot be NULL"),
                write_log(9, self, "Returning 1 (INVALID_VALUE) from cuX"),
                fail(1));
  CUTIDY_REPORT(write_log(9, self, "Returning 1 (INVALID_VALUE) from cuX"),
                write_log(9, self, "Returning 1 (INVALID_VALUE) from cuY"),
                my_cuMemFree(1));
  // CHECK: my_cuMemFree(1)
  // CHECK-NEXT: hint: the pointer is already freed

  CUTIDY_REPORT(write_log(10, self, "Invalid device number 9"), fail(101));
  // CHECK: driver: Invalid device number 9

  CUTIDY_REPORT(fail(2));
  // CHECK: hint: the device has 3 MiB free of 81920 MiB
  CUTIDY_REPORT(fail(209));
  // CHECK: hint: device 1 is sm_86; compile with -arch=sm_86
  CUTIDY_REPORT(fail(222));
  // CHECK: hint: device 1 is sm_86
  CUTIDY_REPORT(fail(701));
  // CHECK: hint: the block needs more registers
  CUTIDY_REPORT(fail(700));
  // CHECK: hint: an earlier kernel failed while it ran{{.*}}CUTIDY_SYNC=1
  poison();
  CUTIDY_REPORT(fail(999));
  // CHECK: hint: an earlier kernel failed while it ran
  return 0;
}
