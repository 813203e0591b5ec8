// The checks. Each has a source file, a test and a page of the same name.
#pragma once

#include "checks/TidyCheck.h"

namespace cutidy {

struct UncheckedCallCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
  void finish(Reporter &Out) override;
};

struct UnreadStatusCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct UncheckedLaunchCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct CheckInAssertCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct StatusMismatchCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct DoubleEvaluationCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct ClearedErrorCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct UncheckedLegacyCublasCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct NotAnalysedCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void finish(Reporter &Out) override;
};

struct StaleErrorCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

struct LateLaunchCheck : TidyCheck {
  using TidyCheck::TidyCheck;
  void inspect(const FunctionBody &Body, Reporter &Out) override;
};

} // namespace cutidy
