// Plain data as bytes, for the pipe from a worker and for the cache. The format
// follows the structs' definitions, so only the same build can read it back.
#pragma once

#include "tool/support/Fields.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace cutidy {

template <typename T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

/// Writes numbers, strings, and vectors, optionals and structs of these.
class Encoder {
public:
  /// Paths under \p Root are written relative to it, wherever in a string they
  /// stand, so that a checkout at another path can read them as its own.
  explicit Encoder(llvm::StringRef Root = {}) : Root(Root) {}

  template <typename T> void write(const T &Value) {
    if constexpr (Scalar<T>)
      writeNumber(static_cast<uint64_t>(Value));
    else
      withFields(Value, [&](const auto &...Field) { (write(Field), ...); });
  }
  template <typename T> void write(const std::vector<T> &List) {
    writeNumber(List.size());
    for (const T &Item : List)
      write(Item);
  }
  template <typename T> void write(const std::optional<T> &Maybe) {
    write(Maybe.has_value());
    if (Maybe)
      write(*Maybe);
  }
  void write(const std::string &Text);

  std::string Bytes;

private:
  void writeNumber(uint64_t Number);

  llvm::StringRef Root;
  llvm::StringMap<unsigned> Written;
};

/// Accepts any bytes: what is malformed reads as zeros and is remembered.
class Decoder {
public:
  Decoder(llvm::StringRef Bytes, llvm::StringRef Root)
      : Rest(Bytes), Root(Root) {}

  template <typename T> void read(T &Value) {
    if constexpr (Scalar<T>)
      Value = static_cast<T>(readNumber());
    else
      withFields(Value, [&](auto &...Field) { (read(Field), ...); });
  }
  template <typename T> void read(std::vector<T> &List) {
    for (size_t Left = readCount(); Left > 0 && !IsMalformed; --Left)
      read(List.emplace_back());
  }
  template <typename T> void read(std::optional<T> &Maybe) {
    if (readNumber())
      read(Maybe.emplace());
  }
  void read(std::string &Text);

  bool readAllCleanly() const { return !IsMalformed && Rest.empty(); }

private:
  uint64_t readNumber();
  /// A number of things that each take at least one of the remaining bytes.
  size_t readCount();

  llvm::StringRef Rest;
  llvm::StringRef Root;
  std::vector<std::string> Strings;
  bool IsMalformed = false;
};

template <typename T>
std::string encode(const T &Value, llvm::StringRef Root = {}) {
  Encoder Out(Root);
  Out.write(Value);
  return std::move(Out.Bytes);
}

template <typename T>
std::optional<T> decode(llvm::StringRef Bytes, llvm::StringRef Root = {}) {
  Decoder In(Bytes, Root);
  std::optional<T> Value(std::in_place);
  In.read(*Value);
  if (!In.readAllCleanly())
    Value.reset();
  return Value;
}

} // namespace cutidy
