#pragma once
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime_api.h>

// The count keeps cutidy from choosing these of its own accord.
extern int checked;
#define RUNTIME_CHECK(call) do { ++checked; if ((call) != cudaSuccess) std::abort(); } while (0)
#define RUNTIME_WARN(call) do { ++checked; if ((call) != cudaSuccess) std::puts("failed"); } while (0)
#define LAUNCH_CHECK() do { ++checked; if (cudaGetLastError() != cudaSuccess) std::abort(); } while (0)
#define LAUNCH_WARN() do { ++checked; if (cudaGetLastError() != cudaSuccess) std::puts("failed"); } while (0)
