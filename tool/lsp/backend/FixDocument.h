#pragma once

#include "tool/lsp/backend/Backend.h"

namespace cutidy::lsp {

/// Puts into \p Answer the edits that --fix would make for the findings of
/// \p Run that are asked for, and copies the runtime header if they need it.
llvm::Error repair(Engine &Project, Outcome &Run, const Overlay &Open,
                   const Query &Asked, Verdict &Answer);

} // namespace cutidy::lsp
