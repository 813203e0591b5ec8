/* Prints a failure and reacts to it. It serves the libraries whose success is
 * @SUCCESS@. */
#define CUTIDY_ON_FAILURE_(call, text, reaction)                               \
  do {                                                                         \
    const int cutidy_status = (int)call;                                       \
    if (cutidy_status != 0) {                                                  \
      fprintf(stderr, "%s:%d: %s failed with status %d\n", __FILE__, __LINE__, \
              text, cutidy_status);                                            \
      reaction;                                                                \
    }                                                                          \
  } while (0)
