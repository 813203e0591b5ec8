// Read in place of CUB's headers. Only its device-wide algorithms matter, and
// of those only that they return a status.
#pragma once
#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C++" {
namespace cub {

#define __CUTIDY_ALGORITHM(Name)                                               \
  template <class...> static cudaError_t Name(...)
struct DeviceAlgorithms {
  __CUTIDY_ALGORITHM(ArgMax);
  __CUTIDY_ALGORITHM(ArgMin);
  __CUTIDY_ALGORITHM(Max);
  __CUTIDY_ALGORITHM(Min);
  __CUTIDY_ALGORITHM(Reduce);
  __CUTIDY_ALGORITHM(ReduceByKey);
  __CUTIDY_ALGORITHM(Sum);
  __CUTIDY_ALGORITHM(TransformReduce);
  __CUTIDY_ALGORITHM(ExclusiveScan);
  __CUTIDY_ALGORITHM(ExclusiveScanByKey);
  __CUTIDY_ALGORITHM(ExclusiveSum);
  __CUTIDY_ALGORITHM(ExclusiveSumByKey);
  __CUTIDY_ALGORITHM(InclusiveScan);
  __CUTIDY_ALGORITHM(InclusiveScanByKey);
  __CUTIDY_ALGORITHM(InclusiveSum);
  __CUTIDY_ALGORITHM(InclusiveSumByKey);
  __CUTIDY_ALGORITHM(SortKeys);
  __CUTIDY_ALGORITHM(SortKeysDescending);
  __CUTIDY_ALGORITHM(SortPairs);
  __CUTIDY_ALGORITHM(SortPairsDescending);
  __CUTIDY_ALGORITHM(StableSortKeys);
  __CUTIDY_ALGORITHM(StableSortPairs);
  __CUTIDY_ALGORITHM(Flagged);
  __CUTIDY_ALGORITHM(If);
  __CUTIDY_ALGORITHM(Unique);
  __CUTIDY_ALGORITHM(UniqueByKey);
  __CUTIDY_ALGORITHM(Encode);
  __CUTIDY_ALGORITHM(NonTrivialRuns);
  __CUTIDY_ALGORITHM(HistogramEven);
  __CUTIDY_ALGORITHM(HistogramRange);
};
#undef __CUTIDY_ALGORITHM
typedef DeviceAlgorithms DeviceHistogram, DeviceMergeSort, DevicePartition,
    DeviceRadixSort, DeviceReduce, DeviceRunLengthEncode, DeviceScan,
    DeviceSegmentedRadixSort, DeviceSegmentedReduce, DeviceSegmentedSort,
    DeviceSelect;

} // namespace cub
}
#endif
