#include "checks/source/Directives.h"
#include "checks/source/LineTable.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace cutidy {
namespace {

/// Returns the conditions at the word HERE, innermost first.
std::string conditionsIn(llvm::StringRef Text) {
  std::vector<std::string> Spelled;
  for (const IfCondition &Condition :
       DirectiveTable(Text).conditionsAt(Text.find("HERE")))
    Spelled.push_back(llvm::join(Condition.tokens(), ""));
  return llvm::join(Spelled, " ");
}

bool isConditionalIn(llvm::StringRef Text) {
  return DirectiveTable(Text).isConditional(Text.find("HERE"));
}

/// ON is defined as a positive number, OFF is undefined, and the rest is
/// unknown.
Truth evaluateIf(const std::string &Condition) {
  std::string Text = "#if " + Condition;
  return DirectiveTable(Text).all().front().condition().evaluate(
      [](llvm::StringRef Macro) {
        if (Macro != "ON" && Macro != "OFF")
          return MacroState();
        return MacroState{truthOf(Macro == "ON"), truthOf(Macro == "ON")};
      });
}

TEST(Directives, GivesEachConditionOneSpelling) {
  for (const char *Text :
       {"#ifndef A\nHERE", "#if !defined A // why\nHERE",
        "/* c */ # if ! \\\ndefined ( A )\r\nHERE", "#ifdef A\n#else\nHERE"})
    EXPECT_EQ(conditionsIn(Text), "!defined(A)") << Text;
}

TEST(Directives, FollowsNestingAndEarlierBranches) {
  EXPECT_EQ(conditionsIn("#if A\n#if N > 2\n#elif B\n#if C\n#endif\nHERE"),
            "B !(N>2) A");
  EXPECT_EQ(conditionsIn("#endif\n#else\n#if A\n#endif\nHERE"), "");
  EXPECT_EQ(conditionsIn("/*\n#if A\n*/ R\"(\n#if B\n)\" HERE"), "");
}

TEST(Directives, TellsAnIncludeGuardFromACondition) {
  EXPECT_FALSE(isConditionalIn("// a\n#ifndef G\n#define G\nHERE\n#endif\n"));
  EXPECT_TRUE(isConditionalIn("#ifndef G\n#define G\nHERE\n#endif\nint x;"));
  EXPECT_TRUE(isConditionalIn("#ifndef G\n#define G\nHERE\n#else\n#endif"));
  EXPECT_TRUE(isConditionalIn("#ifndef NO_GPU\n#define H\nHERE\n#endif"));
  EXPECT_TRUE(isConditionalIn("#ifdef G\n#define H\nHERE\n#endif"));
}

TEST(Directives, ReadsTheNamesOfHeaders) {
  DirectiveTable Table(
      "#include <a//b.h>\n#include \"c d.h\" // e\n#include F\n");
  ASSERT_EQ(Table.all().size(), 3U);
  EXPECT_EQ(Table.all()[0].firstOperand().str(), "<a//b.h>");
  EXPECT_EQ(Table.all()[1].firstOperand().str(), "\"c d.h\"");
  EXPECT_TRUE(Table.all()[2].Operands.empty());
}

TEST(IfCondition, EvaluatesAsFarAsTheMacrosAreKnown) {
  for (const char *Text :
       {"1", "defined ON", "ON > 0 && !OFF", "X || ON", "OFF == 0"})
    EXPECT_EQ(evaluateIf(Text), Truth::True) << Text;
  for (const char *Text : {"0", "X && defined(OFF)", "!(ON || X > 3)"})
    EXPECT_EQ(evaluateIf(Text), Truth::False) << Text;
  for (const char *Text : {"", "X", "ON >= 700", "ON && f(OFF || 1)", "(("})
    EXPECT_EQ(evaluateIf(Text), Truth::Unknown) << Text;
}

TEST(LineTable, EndsLinesAsClangDoes) {
  LineTable Lines("a\nb\r\nc\rd");
  EXPECT_EQ(Lines.lineCount(), 4U);
  EXPECT_EQ(Lines.lineAt(4), 2U);
  EXPECT_EQ(Lines.startOf(4), 7U);
  EXPECT_EQ(Lines.startOf(5), 8U);
}

} // namespace
} // namespace cutidy
