// Read in place of rocPRIM's headers. Only its device-wide algorithms matter,
// and of those only that they return a status.
#pragma once
#include <hip/hip_runtime.h>

#ifdef __cplusplus
extern "C++" {
namespace rocprim {

#define __CUTIDY_ALGORITHM(name) template <class...> hipError_t name(...)
__CUTIDY_ALGORITHM(adjacent_difference);
__CUTIDY_ALGORITHM(exclusive_scan);
__CUTIDY_ALGORITHM(exclusive_scan_by_key);
__CUTIDY_ALGORITHM(histogram_even);
__CUTIDY_ALGORITHM(histogram_range);
__CUTIDY_ALGORITHM(inclusive_scan);
__CUTIDY_ALGORITHM(inclusive_scan_by_key);
__CUTIDY_ALGORITHM(merge);
__CUTIDY_ALGORITHM(merge_sort);
__CUTIDY_ALGORITHM(partition);
__CUTIDY_ALGORITHM(radix_sort_keys);
__CUTIDY_ALGORITHM(radix_sort_keys_desc);
__CUTIDY_ALGORITHM(radix_sort_pairs);
__CUTIDY_ALGORITHM(radix_sort_pairs_desc);
__CUTIDY_ALGORITHM(reduce);
__CUTIDY_ALGORITHM(reduce_by_key);
__CUTIDY_ALGORITHM(run_length_encode);
__CUTIDY_ALGORITHM(segmented_radix_sort_keys);
__CUTIDY_ALGORITHM(segmented_radix_sort_pairs);
__CUTIDY_ALGORITHM(segmented_reduce);
__CUTIDY_ALGORITHM(select);
__CUTIDY_ALGORITHM(transform);
__CUTIDY_ALGORITHM(unique);
#undef __CUTIDY_ALGORITHM

} // namespace rocprim
}
#endif
