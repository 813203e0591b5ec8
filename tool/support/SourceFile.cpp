#include "tool/support/SourceFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include <algorithm>

using llvm::StringRef;

namespace cutidy {

SourceFile::SourceFile(std::string Contents) : Text(std::move(Contents)) {
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' || (Text[At] == '\r' && Text[At + 1] != '\n'))
      Starts.push_back(At + 1);
}

StringRef SourceFile::line(unsigned Number) const {
  if (Number == 0 || Number > Starts.size())
    return {};
  size_t End = Number < Starts.size() ? Starts[Number] : Text.size();
  return text().slice(Starts[Number - 1], End).rtrim("\r\n");
}

unsigned SourceFile::lineOf(size_t Offset) const {
  return llvm::upper_bound(Starts, Offset) - Starts.begin();
}

StringRef SourceFile::lineAround(size_t Offset) const {
  return line(lineOf(Offset));
}

size_t SourceFile::offsetOf(const Location &Where) const {
  if (Where.Line == 0 || Where.Line > Starts.size())
    return Text.size();
  return std::min(Starts[Where.Line - 1] + std::max(Where.Column, 1U) - 1,
                  Text.size());
}

SourceFile::Position SourceFile::positionOf(size_t Offset) const {
  Position Place{lineOf(Offset), 1};
  StringRef Before = text().slice(Starts[Place.Line - 1], Offset);
  if (Place.Line == 1)
    Before.consume_front("\xEF\xBB\xBF");
  while (!Before.empty()) {
    // An editor shows an invalid byte as one character.
    unsigned Bytes = std::max(
        llvm::getUTF8SequenceSize(Before.bytes_begin(), Before.bytes_end()),
        1U);
    Place.Column += Bytes == 4 ? 2 : 1;
    Before = Before.drop_front(Bytes);
  }
  return Place;
}

const SourceFile &SourceFiles::get(StringRef Path) {
  if (!Files.contains(Path)) {
    auto File = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false,
                                            /*IsVolatile=*/true);
    set(Path, File ? (*File)->getBuffer() : "");
  }
  return Files.at(Path);
}

void SourceFiles::set(StringRef Path, StringRef Text) {
  Files.insert_or_assign(Path, SourceFile(Text.str()));
}

} // namespace cutidy
