// Read in place of CUTLASS's headers.
#pragma once
#ifdef __cplusplus
extern "C++" {
namespace cutlass {

enum class Status {
  kSuccess,
  kErrorMisalignedOperand,
  kErrorInvalidDataType,
  kErrorInvalidLayout,
  kErrorInvalidProblem,
  kErrorNotSupported,
  kErrorWorkspaceNull,
  kErrorInternal,
  kErrorArchMismatch,
  kErrorInsufficientDriver,
  kErrorMemoryAllocation,
  kInvalid
};
const char *cutlassGetStatusString(Status);

// An alias of any template in a namespace `device`, such as a GEMM, gets this
// type, since the template's arguments do not resolve.
struct __cutidy_device {
  struct Arguments {
    Arguments(...);
  };
  static Status can_implement(...);
  static unsigned long get_workspace_size(...);
  Status initialize(...), update(...), run(...), operator()(...);
};

} // namespace cutlass
}
#endif
