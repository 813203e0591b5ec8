// Read in place of XLA's headers. This function only converts a status.
#pragma once

#ifdef __cplusplus
extern "C++" {
namespace stream_executor {
namespace cuda {
template <class Status, class... Detail> int ToStatus(Status, Detail...);
} // namespace cuda
} // namespace stream_executor
}
#endif
