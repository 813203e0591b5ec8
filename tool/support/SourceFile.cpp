#include "tool/support/SourceFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include <algorithm>

using llvm::StringRef;

namespace cutidy {

SourceFile::SourceFile(std::string Contents)
    : Text(std::move(Contents)), Lines(Text) {}

StringRef SourceFile::line(unsigned Number) const {
  if (Number == 0 || Number > lineCount())
    return {};
  return text()
      .slice(Lines.startOf(Number), Lines.startOf(Number + 1))
      .rtrim("\r\n");
}

StringRef SourceFile::lineAround(size_t Offset) const {
  return line(Lines.lineAt(Offset));
}

size_t SourceFile::offsetOf(const Location &Where) const {
  return std::min<size_t>(
      Lines.startOf(Where.Line) + std::max(Where.Column, 1U) - 1, Text.size());
}

SourceFile::Position SourceFile::positionOf(size_t Offset) const {
  Position Result{Lines.lineAt(Offset), 1};
  StringRef Before = text().slice(Lines.startOf(Result.Line), Offset);
  if (Result.Line == 1)
    Before.consume_front(ByteOrderMark);
  while (!Before.empty()) {
    // An editor shows an invalid byte as one character.
    unsigned Bytes = std::max(
        llvm::getUTF8SequenceSize(Before.bytes_begin(), Before.bytes_end()),
        1U);
    Result.Column += Bytes == 4 ? 2 : 1;
    Before = Before.drop_front(Bytes);
  }
  return Result;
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
