// Builds the code actions that the editor offers for findings: fixes and
// suppressions.
#pragma once

#include "tool/lsp/Document.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LSP/Protocol.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy::lsp {

/// A fix is offered as a command and not as an edit, because it is verified by
/// a parse before it is applied, and may have to write the runtime header.
constexpr llvm::StringLiteral FixCommand = "cutidy.fix";
constexpr llvm::StringLiteral QuickFixKind = "quickfix";
constexpr llvm::StringLiteral FixAllKind = "source.fixAll.cutidy";

/// The parameters of workspace/executeCommand.
struct FixParameters {
  std::string Uri;
  /// The document's revision, and an index in its findings. If they are
  /// missing, all findings are fixed.
  std::optional<uint64_t> Revision;
  std::optional<uint64_t> Index;
};
bool fromJSON(const llvm::json::Value &From, FixParameters &To,
              llvm::json::Path Where);

/// The parameters of textDocument/codeAction. LLVM's type also reads the
/// diagnostics, which may be another server's and of a form that it rejects.
struct ActionParameters {
  llvm::lsp::TextDocumentIdentifier File;
  llvm::lsp::Range Selection;
  /// The kinds of action that are asked for. None stands for the quick fixes.
  std::vector<std::string> Kinds;
};
bool fromJSON(const llvm::json::Value &From, ActionParameters &To,
              llvm::json::Path Where);

llvm::json::Array actionsFor(const Document &Doc,
                             const ActionParameters &Params);

/// Returns the WorkspaceEdit that applies \p Edits to \p Doc.
llvm::json::Value workspaceEditOf(const Document &Doc,
                                  llvm::ArrayRef<Edit> Edits);

} // namespace cutidy::lsp
