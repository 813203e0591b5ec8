// What a statement does to errors by itself, apart from the functions it calls.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/model/FunctionFacts.h"
#include <optional>

namespace cutidy {

struct Effect {
  Step Kind = Step::Pass;
  ErrorChannel On = ErrorChannel::Runtime;
};

std::optional<Effect> effectOf(const clang::Stmt &S, const FunctionBody &Body);

/// A function of the runtime itself, whose failure becomes the last error.
bool setsLastError(const StatusCall &Call, const UnitContext &Unit);

/// Whether the code expects \p Call to fail at times, and does not look.
bool ignoresFailureOf(const StatusCall &Call, const UnitContext &Unit);

/// Whether the value that \p Return gives may tell the caller of a failure.
bool mayReportFailure(const clang::ReturnStmt &Return, const UnitContext &Unit);

} // namespace cutidy
