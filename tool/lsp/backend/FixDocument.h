#pragma once

#include "tool/lsp/backend/Backend.h"

namespace cutidy::lsp {

/// Puts into \p Answer the edits that --fix would make for the findings of
/// \p Run that are asked for, and copies the runtime header if they need it.
llvm::Error fixDocument(Engine &Project, RunResult &Run, const Overlay &Open,
                        const BackendRequest &Asked, BackendReply &Answer);

} // namespace cutidy::lsp
