// Read in place of jaxlib's GPU headers. This macro only converts a status.
#pragma once
#include <cuda_runtime_api.h>

#define JAX_AS_STATUS(...) (__VA_ARGS__)
