// Converts findings and edits to the types of the Language Server Protocol.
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

/// Returns the diagnostic for \p Found, without its notes.
llvm::json::Object diagnosticOf(const SourceFile &Source, const Finding &Found);
/// Returns all diagnostics of \p Doc with their notes. A note can be in another
/// file, whose text comes from \p Open or else from disk.
llvm::json::Array diagnosticsOf(const Document &Doc, const Documents &Open);

/// Explains the checks that report at \p Cursor.
std::optional<llvm::lsp::Hover> hoverAt(const Document &Doc,
                                        llvm::lsp::Position Cursor);

} // namespace cutidy::lsp
