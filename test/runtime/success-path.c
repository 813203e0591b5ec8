// After the call, success costs one test and one branch; the rest is in a cold section.
// REQUIRES: x86-64
// RUN: %cc -O2 -I%runtime -fno-asynchronous-unwind-tables -fcf-protection=none -S %s -o - | FileCheck %s
// RUN: %cxx -O2 -I%runtime -fno-asynchronous-unwind-tables -fno-exceptions -fcf-protection=none -x c++ -S %s -o - | FileCheck %s

#include <cuda_runtime_api.h>
#include <cutidy/check.h>

void synchronize(void) { CUTIDY_CHECK(cudaDeviceSynchronize()); }
// CHECK:      call cudaDeviceSynchronize
// CHECK-NEXT: testl %eax, %eax
// CHECK-NEXT: jne
// CHECK-NOT:  call
// CHECK:      ret
// CHECK:      .text.unlikely
// CHECK:      {{(call|jmp) .*}}cutidy_failed_
