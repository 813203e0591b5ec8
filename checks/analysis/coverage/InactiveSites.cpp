#include "checks/analysis/coverage/InactiveSites.h"
#include "checks/analysis/coverage/FallibleCalls.h"
#include "checks/source/RawTokens.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {
namespace {

using Line = ArrayRef<RawToken>;

/// A line ends where the preprocessor ends it, so not at a backslash.
std::vector<std::vector<RawToken>> linesOf(StringRef Text) {
  std::vector<std::vector<RawToken>> Lines;
  RawTokens Tokens(Text);
  while (std::optional<RawToken> Next = Tokens.next()) {
    if (Next->StartsLine || Lines.empty())
      Lines.emplace_back();
    Lines.back().push_back(*Next);
  }
  return Lines;
}

/// \p Directive is without its `#`.
std::string spell(Line Directive) {
  constexpr size_t MaxLength = 60;
  std::string Text = "#";
  for (const RawToken &Next : Directive) {
    if (Text.size() + Next.Text.size() > MaxLength)
      return Text + " ...";
    if (&Next != Directive.begin() &&
        (&Next)[-1].Text.end() != Next.Text.begin())
      Text += ' ';
    Text += Next.Text;
  }
  return Text;
}

class BranchReader {
public:
  BranchReader(const UnitContext &Unit, std::vector<InactiveSite> &Sites)
      : Unit(Unit), Sites(Sites) {}

  void read(const SkippedBranch &Branch) {
    SourceLocation Start = Branch.Text.getBegin();
    std::string Text =
        Lexer::getSourceText(CharSourceRange::getCharRange(Branch.Text),
                             Unit.SM, Unit.AST.getLangOpts())
            .str();
    BranchGuard Guard;
    int Depth = -1;
    RawToken Previous, Earlier;
    for (Line Tokens : linesOf(Text)) {
      if (Tokens.front().Kind == tok::hash && Tokens.size() > 1) {
        StringRef Name = Tokens[1].Text;
        Depth += Depth < 0 ? 1 : Name.starts_with("if") - (Name == "endif");
        if (Depth == 0 && (Name.starts_with("if") || Name.starts_with("el")))
          Guard = Name == "else" ? guardOfElse(Branch.If)
                                 : guardOf(Tokens.drop_front(), true);
        continue;
      }
      for (const RawToken &Next : Tokens) {
        bool IsLaunch =
            Next.Kind == tok::lesslessless && Previous.Text != "operator";
        if (IsLaunch || (Next.Kind == tok::l_paren && calls(Earlier, Previous)))
          Sites.push_back(
              {Start.getLocWithOffset(Previous.Offset), IsLaunch, Guard});
        Earlier = std::exchange(Previous, Next);
      }
    }
  }

private:
  bool calls(const RawToken &Before, const RawToken &Name) const {
    bool IsDeclaration =
        Before.Kind == tok::raw_identifier &&
        !llvm::is_contained({"return", "else", "do"}, Before.Text);
    return !IsDeclaration &&
           namesFallibleCall(Name.Text, Unit.AST, Unit.Statuses);
  }

  BranchGuard guardOfElse(SourceLocation If) const {
    if (If.isInvalid())
      return {"#else"};
    std::vector<RawToken> Directive;
    RawTokens Tokens(Unit.SM.getBufferData(Unit.SM.getFileID(If))
                         .substr(Unit.SM.getFileOffset(If)));
    while (std::optional<RawToken> Next = Tokens.next()) {
      if (Next->StartsLine && !Directive.empty())
        break;
      Directive.push_back(*Next);
    }
    BranchGuard Guard = guardOf(Directive, false);
    Guard.Directive.insert(0, "the #else of ");
    return Guard;
  }

  /// Names a flag only if the condition just asks which macros are defined.
  BranchGuard guardOf(Line Directive, bool Wanted) const {
    BranchGuard Guard{spell(Directive)};
    bool IsNegated = Directive.front().Text.ends_with("ndef");
    for (const RawToken &Next : Directive.drop_front()) {
      if (Next.Kind == tok::exclaim) {
        IsNegated = true;
      } else if (Next.Kind == tok::raw_identifier && Next.Text != "defined") {
        // Reserved names are the compiler's, and stand for another platform.
        if (Guard.Flag.empty() && std::exchange(IsNegated, false) != Wanted &&
            !Next.Text.starts_with("_") && !Next.Text.starts_with("WIN") &&
            Next.Text != "false" && !Unit.PP.isMacroDefined(Next.Text))
          Guard.Flag = ("-D" + Next.Text).str();
      } else if (!llvm::is_contained({tok::raw_identifier, tok::l_paren,
                                      tok::r_paren, tok::ampamp, tok::pipepipe},
                                     Next.Kind)) {
        return {Guard.Directive};
      }
    }
    return Guard;
  }

  const UnitContext &Unit;
  std::vector<InactiveSite> &Sites;
};

} // namespace

std::vector<InactiveSite> inactiveSitesOf(const UnitContext &Unit) {
  std::vector<InactiveSite> Sites;
  BranchReader Reader(Unit, Sites);
  for (const SkippedBranch &Branch : Unit.Parse.Skipped)
    if (Unit.isProjectCode(Branch.Text.getBegin()))
      Reader.read(Branch);
  return Sites;
}

} // namespace cutidy
