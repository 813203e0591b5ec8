// Each function has a finding, or has none, because of the key that it is named after.
__global__ void kernel() {}
cudaError_t ignoredAbove(), ignoredHere();
enum Outcome { Good, Bad };
Outcome step();
void lookAtLaunch();

void key_inherit() { ignoredAbove(); }
void key_ignore_calls() { ignoredHere(); }
void key_status_types() { step(); }
void key_baseline() { cudaSetDevice(0); }
void key_checks_removed() { cudaError_t status = cudaSetDevice(0); }

cudaError_t key_checks_added() {
  kernel<<<1, 1>>>();
  kernel<<<1, 2>>>();
  return cudaGetLastError();
}

void key_launch_checks() {
  kernel<<<1, 1>>>();
  lookAtLaunch();
}

#if FROM_FLAGS == 3
void key_extra_flags() { cudaSetDevice(0); }
#endif

#if FROM_DATABASE == 2
void key_database() { cudaSetDevice(0); }
#endif

#if __has_include(<only_in_that_toolkit.h>)
void key_cuda_path() { cudaSetDevice(0); }
#endif
