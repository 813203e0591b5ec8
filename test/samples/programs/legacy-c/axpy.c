#include <cublas.h>
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

static void give_up(const char *file, int line, int status) {
  fprintf(stderr, "axpy: giving up at %s:%d with status %d\n", file, line,
          status);
  exit(3);
}

/* The program's own handler, once a fix has brought the header in. */
#ifdef CUTIDY_CHECK_VERSION
static void on_failure(const cutidy_failure *failure, void *data) {
  (void)data;
  give_up(failure->file, failure->line, failure->status);
}
#endif

int main(void) {
  float x[4] = {1, 2, 3, 4}, y[4] = {10, 20, 30, 40};
  float *d_x = NULL, *d_y = NULL;
  float dot;

#ifdef CUTIDY_CHECK_VERSION
  cutidy_set_handler(on_failure, NULL);
#endif
  cudaSetDevice(0);
  if (cublasInit() != CUBLAS_STATUS_SUCCESS)
    give_up(__FILE__, __LINE__ - 1, 0);
  cublasAlloc(4, sizeof(float), (void **)&d_x);
  cublasAlloc(4, sizeof(float), (void **)&d_y);
  cublasSetVector(4, sizeof(float), x, 1, d_x, 1);
  cublasSetVector(4, sizeof(float), y, 1, d_y, 1);
  cublasSaxpy(4, 2.0f, d_x, 1, d_y, 1);
  cublasSscal(4, 0.5f, d_y, 1);
  dot = cublasSdot(4, d_x, 1, d_y, 1);
  cublasGetVector(4, sizeof(float), d_y, 1, y, 1);
  printf("y = %g %g %g %g, dot = %g\n", y[0], y[1], y[2], y[3], dot);

  cublasFree(d_x);
  cublasFree(d_y);
  cublasShutdown();
  return 0;
}
