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
