// The language server, which `cutidy lsp` runs. This process only speaks the
// protocol, and leaves the analysis to a backend process.
#pragma once

#include "tool/engine/Engine.h"

namespace cutidy::lsp {

/// Serves an editor on standard input and output. \p Defaults are the options
/// from the command line. Returns false if the editor left without a shutdown
/// request.
bool serve(const RunOptions &Defaults);

} // namespace cutidy::lsp
