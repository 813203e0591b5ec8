// What the editor offers to do about findings.
#pragma once

#include "tool/lsp/Document.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LSP/Protocol.h"
#include <optional>
#include <string>

namespace cutidy::lsp {

/// A fix is a command, not an edit: it is compiled before it is applied, and
/// may have to put the runtime header on disk.
constexpr llvm::StringLiteral FixCommand = "cutidy.fix";
constexpr llvm::StringLiteral QuickFixKind = "quickfix";
constexpr llvm::StringLiteral FixAllKind = "source.fixAll.cutidy";

/// The parameters of workspace/executeCommand.
struct FixParameters {
  std::string Uri;
  /// The document's revision, and an index in its findings. Without them, all
  /// findings are fixed.
  std::optional<uint64_t> Revision;
  std::optional<uint64_t> Index;
};
bool fromJSON(const llvm::json::Value &From, FixParameters &To,
              llvm::json::Path Where);

llvm::json::Array actionsFor(const Document &Shown,
                             const llvm::lsp::CodeActionParams &Asked);

/// A WorkspaceEdit.
llvm::json::Value workspaceEditOf(const Document &Shown,
                                  llvm::ArrayRef<Edit> Edits);

} // namespace cutidy::lsp
