/* Whether a call gives the runtime's status, and not another library's. */
#ifdef __cplusplus
#include <type_traits>
#define CUTIDY_IS_RUNTIME_(call)                                               \
  std::is_convertible<decltype(call), cudaError_t>::value
#else
#define CUTIDY_IS_RUNTIME_(call) _Generic(call, cudaError_t: 1, default: 0)
#endif

/* Prints a failure and reacts to it. It serves the libraries whose success is
 * @SUCCESS@.
 * The runtime's status 4 only says that the process is exiting. */
#define CUTIDY_ON_FAILURE_(call, text, reaction)                               \
  do {                                                                         \
    enum { cutidy_is_runtime = CUTIDY_IS_RUNTIME_(call) };                     \
    const int cutidy_status = (int)call;                                       \
    if (cutidy_status != 0 && !(cutidy_is_runtime && cutidy_status == 4)) {    \
      fprintf(stderr, "%s:%d: %s failed with status %d %s\n", __FILE__,        \
              __LINE__, text, cutidy_status,                                   \
              cutidy_is_runtime                                                \
                  ? cudaGetErrorString((cudaError_t)cutidy_status)             \
                  : "");                                                       \
      reaction;                                                                \
    }                                                                          \
  } while (0)

#define CUTIDY_CLEAR_ (void)(cutidy_is_runtime ? (int)cudaGetLastError() : 0)

/* Prints a failure, and exits. */
#define CUTIDY_CHECK(...)                                                      \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, exit(EXIT_FAILURE))

/* Prints a failure of the runtime, and returns it from the function. */
#define CUTIDY_CHECK_RETURN(...)                                               \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, CUTIDY_CLEAR_;               \
                     return (cudaError_t)cutidy_status)

/* Prints a failure, clears it and goes on. */
#define CUTIDY_REPORT(...)                                                     \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, CUTIDY_CLEAR_)

/* Prints a failure, and leaves it for the next check of the last error. */
#define CUTIDY_REPORT_KEEP(...)                                                \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, (void)0)

#ifdef __cplusplus
#include <stdexcept>
/* Prints a failure, and throws. */
#define CUTIDY_CHECK_THROW(...)                                                \
  CUTIDY_ON_FAILURE_((__VA_ARGS__), #__VA_ARGS__, CUTIDY_CLEAR_;               \
                     throw std::runtime_error(#__VA_ARGS__ " failed"))
#endif
