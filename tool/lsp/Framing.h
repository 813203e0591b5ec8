// Splits the bytes that come from the editor into messages.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>
#include <string>

namespace cutidy::lsp {

/// Removes the first whole message from \p Input, with all that is before it,
/// and returns its body.
std::optional<std::string> takeMessage(std::string &Input,
                                       llvm::function_ref<void()> OnBadLength);

} // namespace cutidy::lsp
