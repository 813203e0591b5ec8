#include "tool/lsp/Framing.h"
#include "llvm/ADT/StringRef.h"

using llvm::StringRef;

namespace cutidy::lsp {

constexpr size_t MaxMessageSize = size_t{1} << 28;
constexpr size_t MaxHeaderSize = 4096;

// Searching for the Content-Length header anywhere in the input recovers from
// noise, and from a message that was longer than its header said.
std::optional<std::string> takeMessage(std::string &Input,
                                       llvm::function_ref<void()> OnBadLength) {
  constexpr llvm::StringLiteral Field = "content-length:";
  while (true) {
    size_t Start = StringRef(Input).find_insensitive(Field);
    if (Start == StringRef::npos) {
      Input.erase(0, Input.size() - std::min(Input.size(), Field.size()));
      return std::nullopt;
    }
    Input.erase(0, Start);
    StringRef Header = StringRef(Input).take_front(MaxHeaderSize);
    size_t End = Header.find("\r\n\r\n");
    if (End == StringRef::npos && Header.size() < MaxHeaderSize)
      return std::nullopt;
    size_t Length = 0;
    if (End == StringRef::npos ||
        Header.drop_front(Field.size())
            .split('\r')
            .first.trim()
            .getAsInteger(10, Length) ||
        Length > MaxMessageSize) {
      OnBadLength();
      Input.erase(0, Field.size());
      continue;
    }
    End += 4;
    if (Input.size() < End + Length)
      return std::nullopt;
    std::string Message = Input.substr(End, Length);
    Input.erase(0, End + Length);
    return Message;
  }
}

} // namespace cutidy::lsp
