/* Prints a failure and reacts to it. Status 4, in CUDA and in HIP alike, only
 * says that the runtime has shut down because the process is exiting. */
#define CUTIDY_ON_FAILURE_(call, text, reaction)                               \
  do {                                                                         \
    const cudaError_t cutidy_status = call;                                    \
    if (cutidy_status != cudaSuccess && cutidy_status != 4) {                  \
      fprintf(stderr, "%s:%d: %s failed: %s\n", __FILE__, __LINE__, text,      \
              cudaGetErrorString(cutidy_status));                              \
      reaction;                                                                \
    }                                                                          \
  } while (0)

/* Prints a failure, and exits. */
#define CUTIDY_CHECK(...)                                                      \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, exit(EXIT_FAILURE))

/* Prints a failure, and returns it from the function. */
#define CUTIDY_CHECK_RETURN(...)                                               \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, (void)cudaGetLastError();    \
                     return cutidy_status)

/* Prints a failure, clears it and goes on. */
#define CUTIDY_REPORT(...)                                                     \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, (void)cudaGetLastError())

/* Prints a failure, and leaves it for the next check of the last error. */
#define CUTIDY_REPORT_KEEP(...)                                                \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, (void)0)

#ifdef __cplusplus
#include <stdexcept>
/* Prints a failure, and throws. */
#define CUTIDY_CHECK_THROW(...)                                                \
  CUTIDY_ON_FAILURE_(                                                          \
      (__VA_ARGS__), #__VA_ARGS__, (void)cudaGetLastError();                   \
      throw std::runtime_error(cudaGetErrorString(cutidy_status)))
#endif
