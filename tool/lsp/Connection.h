// The editor's end of standard input and output.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LSP/Transport.h"
#include <optional>
#include <string>

namespace cutidy::lsp {

/// JSONTransport::run would block, and end at the first malformed message. So
/// LLVM's transport only writes, and this class reads.
class Connection {
public:
  Connection();

  /// Reads what has arrived and hands each whole message to Handlers.
  void readInput();
  /// False after the end of the input or `exit`.
  bool isOpen() const { return IsOpen; }
  bool isShutDown() const { return Stage == Phase::ShutDown; }

  void notify(llvm::StringRef Method, llvm::json::Value Parameters);
  /// \p Done gets the result, or null if the editor answers with an error.
  void call(llvm::StringLiteral Method, const llvm::json::Value &Parameters,
            const std::function<void(llvm::json::Value)> &Done);

private:
  std::optional<std::string> takeMessage();
  void dispatch(llvm::StringRef Text);
  void request(llvm::StringRef Method, llvm::json::Value Parameters,
               llvm::json::Value Id);
  void refuse(llvm::json::Value Id, llvm::lsp::ErrorCode Code,
              const llvm::Twine &Why);

  llvm::lsp::JSONTransport Transport;
  std::string Input;
  enum class Phase { New, Running, ShutDown } Stage = Phase::New;
  bool IsOpen = true;
  int64_t Calls = 0;

public:
  llvm::lsp::MessageHandler Handlers{Transport};
};

} // namespace cutidy::lsp
