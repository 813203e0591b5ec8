// What the driver API shares with the runtime, for a machine with no toolkit.
#pragma once
#include <cuda_runtime_api.h>

// Projects test for the real header by its include guard.
#define __cuda_cuda_h__

typedef cudaStream_t CUstream;
typedef cudaEvent_t CUevent;
