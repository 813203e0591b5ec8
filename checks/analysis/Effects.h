// Classifies what a single statement does to GPU errors: whether it raises,
// reads or clears one, or stops the program. Calls to the project's own
// functions are not followed here; see CallTargets.h for those.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/model/FunctionFacts.h"
#include <optional>

namespace cutidy {

struct Effect {
  Step Kind = Step::Pass;
  ErrorChannel Channel = ErrorChannel::Runtime;
  /// See FlowNode::IsInLibrary.
  bool IsInLibrary = false;
};

/// Returns the effect of \p S itself, not counting its children, if it has one.
std::optional<Effect> effectOf(const clang::Stmt &S, const FunctionBody &Body);

/// Whether \p Call is to the runtime library itself, so that its failure also
/// becomes the last error.
bool setsLastError(const StatusCall &Call, const UnitContext &Unit);

/// Whether \p S replaces the last error even when it succeeds, as a launch or a
/// runtime call does in the older releases of some platforms.
bool overwritesLastError(const clang::Stmt &S, const FunctionBody &Body);

/// Whether the unit's runtime keeps the last error across a call that succeeds.
bool keepsLastError(const UnitContext &Unit);

/// Whether \p Call sets the last error and the code accepts its failure on
/// purpose: the status is cast to void, or the function fails routinely and the
/// status is discarded.
bool ignoresFailureOf(const StatusCall &Call, const UnitContext &Unit);

/// Whether \p Call is to a function that fails in correct programs too.
bool failsRoutinely(const StatusCall &Call);

ReturnKind returnKindOf(const clang::ReturnStmt &Return,
                        const FunctionBody &Body);

} // namespace cutidy
