#pragma once

#include "tool/engine/Engine.h"

namespace cutidy::lsp {

/// Serves an editor on standard input and output, with the command line's
/// \p Defaults. False if the editor left without a shutdown.
bool serve(const RunOptions &Defaults);

} // namespace cutidy::lsp
