// Computes the fixes for one open document.
#pragma once

#include "tool/lsp/backend/Backend.h"

namespace cutidy::lsp {

/// Puts into \p Reply the edits that --fix would make for the findings of
/// \p Run that \p Request selects. Writes the runtime header if the edits need
/// a new copy.
llvm::Error fixDocument(Engine &Eng, RunResult &Run, const Overlay &Open,
                        const BackendRequest &Request, BackendReply &Reply);

} // namespace cutidy::lsp
