// Builds the edits with which a user suppresses a finding on purpose.
#pragma once

#include "checks/model/Finding.h"
#include "tool/support/SourceFile.h"
#include <optional>

namespace cutidy::lsp {

/// Returns an edit that puts `(void)` before a discarded call, or nothing if
/// that might not compile.
std::optional<Edit> castToVoid(const SourceFile &Source, const Finding &Found);

/// Returns an edit that adds a NOLINT comment for the finding's check.
Edit addNoLint(const SourceFile &Source, const Finding &Found);

} // namespace cutidy::lsp
