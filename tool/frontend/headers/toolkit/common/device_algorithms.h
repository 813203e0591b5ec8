// What CUB and hipCUB have in common. Only the device-wide algorithms matter,
// and of those only that they return a __CUTIDY_STATUS.

#ifdef __cplusplus
extern "C++" {
namespace __CUTIDY_CUB {

#define __CUTIDY_ALGORITHM(Name)                                               \
  template <class...> static __CUTIDY_STATUS Name(...)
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

} // namespace __CUTIDY_CUB
}
#endif
#undef __CUTIDY_CUB
#undef __CUTIDY_STATUS
