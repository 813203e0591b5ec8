#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "llvm/ADT/STLExtras.h"

using llvm::is_contained;
using llvm::SmallVector;
using llvm::StringRef;

namespace cutidy {

bool isRuntimeMacro(StringRef Spelling) {
  return (Spelling.starts_with("CUTIDY_CHECK") ||
          Spelling.starts_with("CUTIDY_REPORT")) &&
         !Spelling.ends_with("_") && !Spelling.ends_with("_VERSION");
}

static bool isOpeningBracket(StringRef Spelling) {
  return Spelling == "(" || Spelling == "{" || Spelling == "[";
}

static bool isClosingBracket(StringRef Spelling) {
  return Spelling == ")" || Spelling == "}" || Spelling == "]";
}

/// Returns the size of `name<...>`, or 1 if the `<` is a comparison.
static size_t templateSize(TokenSpellings Code) {
  int Depth = 0;
  for (size_t I = 1; I < Code.size();
       I += isOpeningBracket(Code[I]) ? groupSize(Code.drop_front(I)) : 1) {
    if (isClosingBracket(Code[I]) ||
        is_contained({";", "&&", "||", "?", "{"}, Code[I]))
      break;
    if (Code[I] == "<")
      ++Depth;
    else if (is_contained({">", ">>", ">>>"}, Code[I]))
      Depth -= Code[I].size();
    if (Depth <= 0)
      return I + 1;
  }
  return 1;
}

size_t groupSize(TokenSpellings Code) {
  if (Code.size() > 1 && isIdentifier(Code[0]) && Code[1] == "<")
    return templateSize(Code);
  int Depth = 0;
  for (size_t I = 0; I < Code.size(); ++I) {
    Depth += isOpeningBracket(Code[I]) - isClosingBracket(Code[I]);
    if (Depth <= 0)
      return I + 1;
  }
  return Code.size();
}

TokenSpellings takeGroup(TokenSpellings &Code) {
  size_t Size = groupSize(Code);
  TokenSpellings Inside = Size < 2 ? TokenSpellings() : Code.slice(1, Size - 2);
  Code = Code.drop_front(Size);
  return Inside;
}

size_t findOutsideGroups(TokenSpellings Code, TokenSpellings Wanted) {
  size_t I = 0;
  while (I < Code.size() && !is_contained(Wanted, Code[I]))
    I += groupSize(Code.drop_front(I));
  return I;
}

static void dropThrough(TokenSpellings &Code, StringRef Last) {
  Code =
      Code.drop_front(std::min(findOutsideGroups(Code, Last) + 1, Code.size()));
}

static void dropGroup(TokenSpellings &Code) {
  Code = Code.drop_front(groupSize(Code));
}

static void dropStatement(TokenSpellings &Code) {
  auto Consume = [&](StringRef Spelling) {
    bool Matches = !Code.empty() && Code.front() == Spelling;
    Code = Code.drop_front(Matches);
    return Matches;
  };
  if (Code.empty() || Code.front() == "{") {
    dropGroup(Code);
  } else if (Consume("if")) {
    Consume("constexpr");
    dropGroup(Code);
    dropStatement(Code);
    if (Consume("else"))
      dropStatement(Code);
  } else if (Consume("for") || Consume("while") || Consume("switch")) {
    dropGroup(Code);
    dropStatement(Code);
  } else if (Consume("do")) {
    dropStatement(Code);
    dropThrough(Code, ";");
  } else if (Consume("try")) {
    dropGroup(Code);
    while (Consume("catch")) {
      dropGroup(Code);
      dropGroup(Code);
    }
  } else if (Consume("case") || (Code.size() > 1 && Code[1] == ":")) {
    dropThrough(Code, ":");
  } else {
    dropThrough(Code, ";");
  }
}

TokenSpellings takeStatement(TokenSpellings &Code) {
  TokenSpellings All = Code;
  dropStatement(Code);
  return All.drop_back(Code.size());
}

SmallVector<TokenSpellings, 4> splitAtCommas(TokenSpellings Code) {
  SmallVector<TokenSpellings, 4> Parts;
  while (!Code.empty()) {
    Parts.push_back(Code.take_front(findOutsideGroups(Code, {","})));
    dropThrough(Code, ",");
  }
  return Parts;
}

} // namespace cutidy
