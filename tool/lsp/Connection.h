// The JSON-RPC connection to the editor, on standard input and output. It also
// handles the protocol's life cycle: initialize, shutdown and exit.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LSP/Transport.h"
#include <functional>
#include <string>

namespace cutidy::lsp {

/// LLVM's transport is used only for writing. This class does the reading,
/// since JSONTransport::run would block, and would stop at the first malformed
/// message.
class Connection {
public:
  Connection();

  /// Reads what has arrived and hands each whole message to Handlers.
  void readInput();
  /// Returns false after the end of the input or an `exit` notification.
  bool isOpen() const { return IsOpen; }
  bool isShutDown() const { return Stage == Phase::ShutDown; }

  void notify(llvm::StringRef Method, llvm::json::Value Parameters);
  /// Sends a request to the editor. \p OnReply gets the result, or null if the
  /// editor replies with an error.
  void call(llvm::StringLiteral Method, const llvm::json::Value &Parameters,
            const std::function<void(llvm::json::Value)> &OnReply);

private:
  void dispatch(llvm::StringRef Text);
  void handleRequest(llvm::StringRef Method, llvm::json::Value Parameters,
                     llvm::json::Value Id);
  void replyWithError(llvm::json::Value Id, llvm::lsp::ErrorCode Code,
                      const llvm::Twine &Why);

  llvm::lsp::JSONTransport Transport;
  std::string Input;
  enum class Phase { New, Running, ShutDown } Stage = Phase::New;
  bool IsOpen = true;
  int64_t LastRequestId = 0;

public:
  llvm::lsp::MessageHandler Handlers{Transport};
};

} // namespace cutidy::lsp
