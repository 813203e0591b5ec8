// The checks. Each has a source file, a test and a page of the same name.
#pragma once

#include "checks/Check.h"

namespace cutidy {

struct UncheckedCallCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
  void finish(Reporter &Out) override;
};

struct UnreadStatusCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct UncheckedLaunchCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct CheckInAssertCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct StatusMismatchCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct DoubleEvaluationCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct ClearedErrorCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct UncheckedLegacyCublasCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct NotAnalysedCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void finish(Reporter &Out) override;
};

struct StaleErrorCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct LateLaunchCheck : CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

} // namespace cutidy
