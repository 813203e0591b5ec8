// Findings as the protocol has them.
#pragma once

#include "tool/lsp/Document.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LSP/Protocol.h"
#include <optional>

namespace cutidy::lsp {

llvm::lsp::Range rangeOf(const SourceFile &Source, size_t Offset,
                         size_t Length);
llvm::lsp::Range rangeOf(const SourceFile &Source, const Finding &Found);
llvm::lsp::TextEdit textEditOf(const SourceFile &Source, const Edit &Change);

/// Without its notes.
llvm::json::Object diagnosticOf(const SourceFile &Source, const Finding &Found);
/// Notes can stand in other files, open or not.
llvm::json::Array diagnosticsOf(const Document &Shown, const Documents &Open);

/// Explains the checks that report at \p Cursor.
std::optional<llvm::lsp::Hover> hoverAt(const Document &Shown,
                                        llvm::lsp::Position Cursor);

} // namespace cutidy::lsp
