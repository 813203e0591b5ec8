#include "checks/source/SourceText.h"
#include "gtest/gtest.h"

namespace cutidy {
namespace {

TEST(SourceText, StepsOverAStrayBackslashAfterAContinuation) {
  SourceText File("f( \\\n\\ )");
  Lexeme Stray = File.codeFrom(2);
  EXPECT_EQ(File.textOf(Stray), "\\");
  EXPECT_EQ(File.textOf(File.codeFrom(Stray.End)), ")");
}

} // namespace
} // namespace cutidy
