// Serializes plain structs for the pipe from a worker and for the cache; use
// encode() and decode(). The format follows the structs' definitions, so only
// the same build can read it back.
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
  /// Paths under \p Root are written relative to it, wherever they occur in a
  /// string, so that a checkout at another path can use the same bytes.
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
  template <typename T> void write(const std::optional<T> &Optional) {
    write(Optional.has_value());
    if (Optional)
      write(*Optional);
  }
  void write(const std::string &Text);

  std::string Bytes;

private:
  void writeNumber(uint64_t Number);

  llvm::StringRef Root;
  /// Maps each string that has been written to its index.
  llvm::StringMap<unsigned> StringIndices;
};

/// Accepts any input. A malformed value reads as zero, and makes
/// readAllCleanly() return false.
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
    size_t Count = readCount();
    List.reserve(Count);
    while (List.size() < Count && !IsMalformed)
      read(List.emplace_back());
  }
  template <typename T> void read(std::optional<T> &Optional) {
    if (readNumber())
      read(Optional.emplace());
  }
  void read(std::string &Text);

  bool readAllCleanly() const { return !IsMalformed && Rest.empty(); }

private:
  uint64_t readNumber();
  /// Reads a number of elements. Each takes at least one byte, so a count above
  /// the remaining size is malformed.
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
