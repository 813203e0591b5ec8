#include "checks/analysis/coverage/InactiveSites.h"
#include "checks/analysis/coverage/FallibleCalls.h"
#include "checks/platform/Platform.h"
#include "checks/source/Directives.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cutidy {

/// Returns the directive on one line, shortened for the summary.
static std::string spellDirective(const Directive &Line) {
  constexpr size_t MaxLength = 60;
  std::string Text = "#" + Line.Name.str();
  const char *End = Line.Name.end();
  for (StringRef Token : Line.Operands) {
    if (Text.size() + Token.size() > MaxLength)
      return Text + " ...";
    if (std::exchange(End, Token.end()) != Token.begin())
      Text += ' ';
    Text += Token;
  }
  return Text;
}

/// Returns a -D flag that gives \p Condition the value \p Wanted. Returns ""
/// unless the condition only asks which macros are defined.
static std::string flagFor(const IfCondition &Condition, bool Wanted,
                           Preprocessor &PP) {
  std::string Flag;
  bool IsNegated = false;
  for (StringRef Token : Condition.tokens()) {
    if (Token == "!") {
      IsNegated = true;
    } else if (isIdentifier(Token) && Token != "defined") {
      // Do not suggest reserved names and WIN32, which stand for another
      // compiler or system.
      if (Flag.empty() && std::exchange(IsNegated, false) != Wanted &&
          !isReservedMacro(Token) && !Token.starts_with("WIN") &&
          Token != "false" && !PP.isMacroDefined(Token))
        Flag = ("-D" + Token).str();
    } else if (!llvm::is_contained({"defined", "(", ")", "&&", "||"}, Token)) {
      return "";
    }
  }
  return Flag;
}

/// Describes the outermost branch around \p Offset that begins in the skipped
/// text, which starts at \p SkippedFrom.
static BranchGuard guardAt(unsigned Offset, unsigned SkippedFrom,
                           const DirectiveTable &Table, Preprocessor &PP) {
  ArrayRef<Directive> All = Table.all();
  const Directive *Opening = nullptr;
  for (auto Branch = Table.branchAt(Offset);
       Branch && All[*Branch].End > SkippedFrom; Branch = All[*Branch].Outer)
    Opening = &All[*Branch];
  if (!Opening)
    return {"#if"};
  if (Opening->Name != "else")
    return {spellDirective(*Opening), flagFor(Opening->condition(), true, PP)};
  while (Opening->Previous)
    Opening = &All[*Opening->Previous];
  return {"the #else of " + spellDirective(*Opening),
          flagFor(Opening->condition(), false, PP)};
}

static void addSitesIn(SourceRange Skipped, const UnitContext &Unit,
                       std::vector<InactiveSite> &Sites) {
  auto [File, Start] = Unit.SM.getDecomposedLoc(Skipped.getBegin());
  std::string Text =
      Lexer::getSourceText(CharSourceRange::getCharRange(Skipped), Unit.SM,
                           Unit.AST.getLangOpts())
          .str();
  RawToken Previous, BeforePrevious;
  auto FollowsCallee = [&] {
    return !mayPrecedeDeclaredName(BeforePrevious) &&
           namesFallibleCall(Previous.Text, Unit.AST, Unit.Statuses);
  };
  // The table is built only for its callback, which gets the tokens of each
  // line.
  DirectiveTable Unused(Text, [&](ArrayRef<RawToken> Line,
                                  const Directive *IsDirective) {
    for (const RawToken &Tok : Line) {
      if (IsDirective || Tok.isComment())
        continue;
      bool IsLaunch = marksLaunch(Tok, Previous);
      if (IsLaunch || (Tok.Kind == tok::l_paren && FollowsCallee()))
        Sites.push_back({Skipped.getBegin().getLocWithOffset(Previous.Offset),
                         IsLaunch,
                         guardAt(Start + Tok.Offset, Start,
                                 Unit.textOf(File).directives(), Unit.PP)});
      BeforePrevious = std::exchange(Previous, Tok);
    }
  });
}

std::vector<InactiveSite> inactiveSitesOf(const UnitContext &Unit) {
  std::vector<InactiveSite> Sites;
  for (SourceRange Skipped : Unit.Parse.Skipped)
    if (Unit.isProjectCode(Skipped.getBegin()))
      addSitesIn(Skipped, Unit, Sites);
  return Sites;
}

} // namespace cutidy
