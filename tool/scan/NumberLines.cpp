#include "tool/scan/NumberLines.h"

using llvm::StringRef;

namespace cutidy {

/// Whether \p C may follow \p Before in a list of numbers. A letter may not
/// begin a word, since `face` is no number.
static bool continuesNumbers(unsigned char Before, unsigned char C) {
  auto IsBetween = [&](char First, char Last) {
    return static_cast<unsigned char>(C - First) <= Last - First;
  };
  return IsBetween('0', '9') || IsBetween('\t', '\r') || C == ' ' || C == ',' ||
         (Before >= '0' &&
          (IsBetween('a', 'f') || IsBetween('A', 'F') || C == 'x'));
}

/// Returns the whole lines of numbers with which \p Text begins.
static StringRef leadingNumberLines(StringRef Text) {
  constexpr size_t Block = 64;
  if (!continuesNumbers('\n', Text.front()))
    return "";
  // The compiler tests a whole block at once, as that loop has no early exit.
  size_t End = 1;
  for (; End + Block <= Text.size(); End += Block) {
    unsigned char Count = 0;
    for (size_t Index = End; Index < End + Block; ++Index)
      Count += continuesNumbers(Text[Index - 1], Text[Index]);
    if (Count != Block)
      break;
  }
  while (End < Text.size() && continuesNumbers(Text[End - 1], Text[End]))
    ++End;
  return Text.take_front(Text.rfind('\n', End) + 1);
}

std::string withoutNumberLines(StringRef Text) {
  constexpr size_t LongRun = 4096;
  std::string Kept;
  while (!Text.empty()) {
    StringRef Numbers = leadingNumberLines(Text);
    StringRef Line = Text.take_front(Text.split('\n').first.size() + 1);
    Kept += Numbers.empty() || Numbers.size() >= LongRun ? Line : Numbers;
    Text = Text.drop_front(std::max(Numbers.size(), Line.size()));
  }
  return Kept;
}

} // namespace cutidy
