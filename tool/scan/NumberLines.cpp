#include "tool/scan/NumberLines.h"
#include "clang/Basic/CharInfo.h"

using llvm::StringRef;

namespace cutidy {

/// Returns the whole lines of numbers with which \p Text begins.
static StringRef leadingNumberLines(StringRef Text) {
  Text = Text.take_while([](char C) {
    return clang::isHexDigit(C) || clang::isWhitespace(C) || C == ',' ||
           C == 'x';
  });
  // A word such as `face` is no number.
  for (size_t Index = 0; Index < Text.size(); ++Index)
    if (Text[Index] > '9' && (Index == 0 || Text[Index - 1] < '0'))
      Text = Text.take_front(Index);
  return Text.take_front(Text.rfind('\n') + 1);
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
