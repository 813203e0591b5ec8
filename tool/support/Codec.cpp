// A number is written as LEB128. A string is written as its index among the
// distinct strings so far. A new string is followed by its text, split at each
// occurrence of the root; the decoder joins the pieces with its own root.

#include "tool/support/Codec.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/LEB128.h"
#include <array>

namespace cutidy {

constexpr size_t MaxNumberBytes = 10;

void Encoder::writeNumber(uint64_t Number) {
  std::array<uint8_t, MaxNumberBytes> Buffer;
  Bytes.append(Buffer.begin(),
               Buffer.begin() + llvm::encodeULEB128(Number, Buffer.data()));
}

static llvm::SmallVector<llvm::StringRef, 2> splitAtRoot(llvm::StringRef Text,
                                                         llvm::StringRef Root) {
  llvm::SmallVector<llvm::StringRef, 2> Pieces;
  size_t Begin = 0;
  for (size_t At = Root.size() > 1 ? Text.find(Root) : Text.npos;
       At != Text.npos; At = Text.find(Root, At + Root.size())) {
    size_t End = At + Root.size();
    llvm::StringRef Before = Text.slice(Begin, At);
    // The root /src must not match in /usr/src or in /src2.
    if ((Before.contains('/') && !Before.contains(' ')) ||
        (End < Text.size() && Text[End] != '/'))
      continue;
    Pieces.push_back(Before);
    Begin = End;
  }
  Pieces.push_back(Text.substr(Begin));
  return Pieces;
}

void Encoder::write(const std::string &Text) {
  auto [Entry, IsNew] = StringIndices.try_emplace(Text, StringIndices.size());
  writeNumber(Entry->second);
  if (!IsNew)
    return;
  auto Pieces = splitAtRoot(Text, Root);
  writeNumber(Pieces.size());
  for (llvm::StringRef Piece : Pieces) {
    writeNumber(Piece.size());
    Bytes += Piece;
  }
}

uint64_t Decoder::readNumber() {
  unsigned Size = 0;
  const char *Problem = nullptr;
  // On longer input, LLVM's decoder would shift by 64 bits or more.
  uint64_t Number = llvm::decodeULEB128(
      Rest.bytes_begin(), &Size, Rest.take_front(MaxNumberBytes).bytes_end(),
      &Problem);
  IsMalformed |= Problem != nullptr;
  Rest = Rest.substr(Size);
  return IsMalformed ? 0 : Number;
}

size_t Decoder::readCount() {
  uint64_t Count = readNumber();
  IsMalformed |= Count > Rest.size();
  return IsMalformed ? 0 : Count;
}

void Decoder::read(std::string &Text) {
  uint64_t Index = readNumber();
  if (Index < Strings.size()) {
    Text = Strings[Index];
    return;
  }
  IsMalformed |= Index > Strings.size();
  Text.clear();
  for (size_t Remaining = readCount(); Remaining > 0 && !IsMalformed;
       --Remaining) {
    size_t Size = readCount();
    Text += Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    if (Remaining > 1)
      Text += Root;
  }
  Strings.push_back(Text);
}

} // namespace cutidy
