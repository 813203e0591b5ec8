#include "checks/source/Edits.h"
#include "checks/fixes/FixComposer.h"
#include "gtest/gtest.h"

namespace cutidy {
namespace {

TEST(Edits, AppliesInsertionsAndReplacements) {
  std::vector<Edit> Edits = {{0, 0, "CHECK("}, {2, 1, "y"}, {4, 0, ")"}};
  EXPECT_EQ(applyEdits("f(x);", Edits), "CHECK(f(y));");
}

TEST(Edits, JoinsThoseThatTouchAndKeepsTheOrderOfInsertions) {
  std::vector<Edit> Joined = {{1, 2, "abX"}, {7, 0, "z"}};
  EXPECT_EQ(joinEdits({{7, 0, "z"}, {1, 2, "X"}, {1, 0, "a"}, {1, 0, "b"}}),
            Joined);
}

TEST(Edits, RefusesWhatOverlapsAReplacement) {
  EditSet Edits;
  ASSERT_TRUE(Edits.add({{4, 4, "new"}}));
  EXPECT_FALSE(Edits.add({{2, 3, ""}}));
  EXPECT_FALSE(Edits.add({{7, 3, ""}}));
  EXPECT_FALSE(Edits.add({{4, 4, "other"}}));
  EXPECT_FALSE(Edits.add({{6, 0, "inside"}}));
  EXPECT_TRUE(Edits.add({{4, 0, "<"}, {8, 0, ">"}}));
  EXPECT_EQ(applyEdits("0123456789", Edits.joined()), "0123<new>89");
}

TEST(Edits, RefusesToReplaceAnInsertionAndAddsNoPartOfTheGroup) {
  EditSet Edits;
  ASSERT_TRUE(Edits.add({{5, 0, "x"}}));
  EXPECT_FALSE(Edits.add({{0, 0, "first"}, {4, 2, ""}}));
  EXPECT_EQ(applyEdits("0123456789", Edits.joined()), "01234x56789");
}

TEST(FixComposer, MakesASharedEditOnceAndIncludesAHeaderOnce) {
  using enum FixComposer::Result;
  SourceText File("#include <a.h>\nvoid f() { g(); h(); }\n");
  auto At = [](unsigned Column) {
    return Finding{.Where = {"a.c", 2, Column}};
  };
  Fix First{.Edits = {{26, 1, "G"}}};
  FixComposer Composer(File);
  EXPECT_EQ(Composer.add(At(12), First, "<b.h>"), Added);
  EXPECT_EQ(Composer.add(At(13), First, "<b.h>"), AlreadyFixed);
  EXPECT_EQ(Composer.add(At(14), {.Edits = {{26, 3, "0"}}}, "<c.h>"),
            Conflicts);
  EXPECT_EQ(Composer.add(At(17), {.Edits = {{31, 1, "H"}}}, "<b.h>"), Added);

  std::vector<Edit> All = Composer.codeEdits();
  for (const auto &[Header, Include] : Composer.includes())
    All.push_back(Include);
  EXPECT_EQ(applyEdits(File.Text, joinEdits(All)),
            "#include <a.h>\n#include <b.h>\nvoid f() { G(); H(); }\n");
}

} // namespace
} // namespace cutidy
