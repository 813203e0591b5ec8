// Read in place of AMReX's headers. This macro launches, and does not check.
#pragma once

#ifdef __CUDACC__
template <class... Arguments> __global__ void launch_global(Arguments...);
#define AMREX_LAUNCH_KERNEL(...) launch_global<<<1, 1>>>(__VA_ARGS__)
#endif
