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
