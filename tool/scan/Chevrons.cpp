#include "tool/scan/Chevrons.h"

#include "checks/source/RawTokens.h"
#include <algorithm>
#include <vector>

using namespace llvm;
namespace tok = clang::tok;

namespace cutidy {

/// The backslash is included because it continues a macro's line.
constexpr StringLiteral Blanks = " \t\r\n\\";

bool mayHoldLaunch(StringRef Text) {
  for (size_t At = Text.find('<'); At != StringRef::npos;
       At = Text.find('<', At + 1)) {
    StringRef Rest = Text.substr(At + 1).ltrim(Blanks);
    if (Rest.consume_front("<") && Rest.ltrim(Blanks).starts_with("<"))
      return true;
  }
  return false;
}

namespace {

/// The offsets of equal angle brackets that have only blanks between them.
using BracketRun = std::vector<unsigned>;

class ChevronFinder {
public:
  explicit ChevronFinder(StringRef Text) : Text(Text) {}

  /// Returns the runs of three brackets that open and close launches.
  std::vector<BracketRun> find() {
    RawTokens Tokens(Text);
    while (std::optional<RawToken> Token = Tokens.next()) {
      StringRef Spelling = Token->Text.ltrim(Blanks);
      unsigned Offset = Spelling.data() - Text.data();
      bool IsBracket = Spelling.find_first_not_of('<') == StringRef::npos ||
                       Spelling.find_first_not_of('>') == StringRef::npos;
      if (!IsBracket || !continuesRun(Offset))
        endRun();
      if (IsBracket) {
        for (unsigned I = 0; I < Spelling.size(); ++I)
          Current.push_back(Offset + I);
        continue;
      }
      FollowsOperator = Spelling == "operator";
      ParenDepth +=
          (Token->Kind == tok::l_paren) - (Token->Kind == tok::r_paren);
      IsInLaunch &= ParenDepth >= 0 && Token->Kind != tok::semi;
    }
    endRun();
    return std::move(Found);
  }

private:
  bool continuesRun(unsigned Offset) const {
    return !Current.empty() && Text[Current.back()] == Text[Offset] &&
           Text.slice(Current.back() + 1, Offset).ltrim(Blanks).empty();
  }

  void endRun() {
    if (Current.size() == 3 && Text[Current[0]] == '<' && !FollowsOperator) {
      Found.push_back(Current);
      IsInLaunch = true;
      ParenDepth = 0;
    } else if (Current.size() >= 3 && Text[Current[0]] == '>' && IsInLaunch &&
               ParenDepth == 0) {
      // Any brackets before the last three close template arguments.
      Found.emplace_back(Current.end() - 3, Current.end());
    }
    Current.clear();
  }

  StringRef Text;
  std::vector<BracketRun> Found;
  BracketRun Current;
  bool FollowsOperator = false;
  bool IsInLaunch = false;
  /// The depth of parentheses since the launch's `<<<`.
  int ParenDepth = 0;
};

void joinRun(const BracketRun &Brackets, std::string &Text) {
  char Bracket = Text[Brackets[0]];
  auto First = Text.begin() + Brackets[0], End = Text.begin() + Brackets[2] + 1;
  // Line ends stay where they are if one of the lines has room for all three.
  auto Room = std::search_n(First, End, 3, Bracket, [](char C, char Wanted) {
    return C == Wanted || C == ' ' || C == '\t';
  });
  if (Room == End) {
    for (unsigned I : {1, 2})
      std::rotate(First + I, Text.begin() + Brackets[I],
                  Text.begin() + Brackets[I] + 1);
    return;
  }
  std::replace(First, End, Bracket, ' ');
  std::fill_n(Room, 3, Bracket);
}

} // namespace

void joinSpacedChevrons(std::string &Text) {
  if (mayHoldLaunch(Text))
    for (const BracketRun &Brackets : ChevronFinder(Text).find())
      joinRun(Brackets, Text);
}

} // namespace cutidy
