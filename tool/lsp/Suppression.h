// Edits with which the user says that a finding is meant.
#pragma once

#include "checks/model/Finding.h"
#include "tool/support/SourceFile.h"
#include <optional>

namespace cutidy::lsp {

/// `(void)` before a discarded call, where that is sure to compile.
std::optional<Edit> castToVoid(const SourceFile &Source, const Finding &Found);

/// A NOLINT comment for the finding's check.
Edit addNoLint(const SourceFile &Source, const Finding &Found);

} // namespace cutidy::lsp
