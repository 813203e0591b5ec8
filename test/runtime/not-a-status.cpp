// RUN: not %cxx -I%runtime -fsyntax-only %s 2>&1 | FileCheck %s
// CHECK-NOT: error:
// CHECK-COUNT-4: error: {{.*}}CUTIDY_CHECK and CUTIDY_REPORT take the status of a GPU library

#include <cuda_runtime_api.h>
#include <cutidy/check.h>

struct Result {};

void wrong(int number, cudaMemcpyKind kind, Result result, char *text) {
  CUTIDY_CHECK(number);
  CUTIDY_CHECK(kind);
  CUTIDY_REPORT(result);
  CUTIDY_REPORT(text);
}
