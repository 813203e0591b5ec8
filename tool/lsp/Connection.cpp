#include "tool/lsp/Connection.h"
#include "tool/lsp/Framing.h"
#include "tool/support/Files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <unistd.h>

using llvm::StringRef;
using llvm::json::Value;
using llvm::lsp::ErrorCode;

namespace cutidy::lsp {

Connection::Connection() : Transport(stdin, llvm::outs()) {}

void Connection::readInput() {
  std::array<char, 1U << 16> Buffer;
  ssize_t Size = llvm::sys::RetryAfterSignal(-1, ::read, STDIN_FILENO,
                                             Buffer.data(), Buffer.size());
  if (Size <= 0) {
    IsOpen = false;
    return;
  }
  Input.append(Buffer.data(), Size);
  while (IsOpen) {
    std::optional<std::string> Message = takeMessage(Input, [this] {
      replyWithError(nullptr, ErrorCode::ParseError,
                     "Content-Length is not valid");
    });
    if (!Message)
      break;
    dispatch(*Message);
  }
}

void Connection::dispatch(StringRef Text) {
  // Some editors send a file's bytes unchanged, even if they are not UTF-8.
  llvm::Expected<Value> Parsed = parseJson(
      llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text));
  if (!Parsed)
    return replyWithError(nullptr, ErrorCode::ParseError,
                          llvm::toString(Parsed.takeError()));
  llvm::json::Object *Message = Parsed->getAsObject();
  if (!Message)
    return replyWithError(nullptr, ErrorCode::InvalidRequest,
                          "a message must be an object");

  auto Take = [&](StringRef Key) {
    Value *Found = Message->get(Key);
    return Found ? std::move(*Found) : nullptr;
  };
  std::optional<StringRef> Method = Message->getString("method");
  if (Method && Message->get("id"))
    handleRequest(*Method, Take("params"), Take("id"));
  else if (Method == "exit")
    IsOpen = false;
  else if (Method && Stage == Phase::Running)
    Handlers.onNotify(*Method, Take("params"));
  else if (Message->get("result") || Message->get("error"))
    Handlers.onReply(Take("id"), Take("result"));
  else if (!Method)
    replyWithError(Take("id"), ErrorCode::InvalidRequest,
                   "the message names no method");
}

void Connection::handleRequest(StringRef Method, Value Parameters, Value Id) {
  if (Stage == Phase::ShutDown)
    return replyWithError(std::move(Id), ErrorCode::InvalidRequest,
                          "the server is shut down");
  if (Method == "initialize") {
    if (Stage != Phase::New)
      return replyWithError(std::move(Id), ErrorCode::InvalidRequest,
                            "the server is initialized already");
    Stage = Phase::Running;
  } else if (Stage == Phase::New) {
    return replyWithError(std::move(Id), ErrorCode::ServerNotInitialized,
                          "the first request must be 'initialize'");
  } else if (Method == "shutdown") {
    Stage = Phase::ShutDown;
    return Transport.reply(std::move(Id), Value(nullptr));
  }
  Handlers.onCall(Method, std::move(Parameters), std::move(Id));
}

void Connection::replyWithError(Value Id, ErrorCode Code,
                                const llvm::Twine &Why) {
  Transport.reply(std::move(Id),
                  llvm::make_error<llvm::lsp::LSPError>(Why.str(), Code));
}

void Connection::notify(StringRef Method, Value Parameters) {
  Transport.notify(Method, std::move(Parameters));
}

namespace {
struct UntypedResult {
  Value Result = nullptr;
};
bool fromJSON(const Value &From, UntypedResult &To,
              llvm::json::Path /*Where*/) {
  To.Result = From;
  return true;
}
} // namespace

void Connection::call(llvm::StringLiteral Method, const Value &Parameters,
                      const std::function<void(Value)> &OnReply) {
  Handlers.outgoingRequest<Value, UntypedResult>(
      Method, [OnReply](const Value &, llvm::Expected<UntypedResult> Reply) {
        OnReply(llvm::expectedToOptional(std::move(Reply))
                    .value_or(UntypedResult())
                    .Result);
      })(Parameters, ++LastRequestId);
}

} // namespace cutidy::lsp
