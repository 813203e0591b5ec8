/* Prints a failure and reacts to it, unless the driver has merely shut down
 * while the process exits. */
#define CUTIDY_ON_FAILURE_(call, text, reaction)                               \
  do {                                                                         \
    const CUresult cutidy_status = call;                                       \
    if (cutidy_status != CUDA_SUCCESS &&                                       \
        cutidy_status != CUDA_ERROR_DEINITIALIZED) {                           \
      fprintf(stderr, "%s:%d: %s failed with error %d\n", __FILE__, __LINE__,  \
              text, (int)cutidy_status);                                       \
      reaction;                                                                \
    }                                                                          \
  } while (0)

/* Prints a failure, and exits. */
#define CUTIDY_CHECK(...)                                                      \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, exit(EXIT_FAILURE))

/* Prints a failure, and goes on. */
#define CUTIDY_REPORT(...)                                                     \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, (void)0)

#ifdef __cplusplus
#include <stdexcept>
/* Prints a failure, and throws. */
#define CUTIDY_CHECK_THROW(...)                                                \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__,                              \
                     throw std::runtime_error(#__VA_ARGS__ " failed"))
#endif
