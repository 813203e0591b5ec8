#include "checks/Reporter.h"
#include "checks/Registry.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/MacroSites.h"
#include "checks/source/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;

namespace cutidy {

/// Returns the text of \p Range, or else that of the macro use which holds it.
static StringRef writtenText(SourceRange Range, const UnitContext &Unit) {
  SourceLocation Begin = Unit.SM.getFileLoc(Range.getBegin());
  const LangOptions &Language = Unit.AST.getLangOpts();
  for (CharSourceRange Tokens : {CharSourceRange::getTokenRange(Range),
                                 Unit.SM.getExpansionRange(Range)})
    if (CharSourceRange Text =
            Lexer::makeFileCharRange(Tokens, Unit.SM, Language);
        Text.isValid() && Text.getBegin() == Begin)
      return Lexer::getSourceText(Text, Unit.SM, Language);
  return Lexer::getSourceText(CharSourceRange::getTokenRange(Begin), Unit.SM,
                              Language);
}

/// Returns the declaration that all instantiations share. A lambda counts as
/// the function around it, and gives null if there is none.
static const FunctionDecl *namedFunctionOf(const FunctionDecl &Function) {
  const FunctionDecl *Named = &Function;
  while (const auto *Outer =
             dyn_cast_or_null<FunctionDecl>(Named->getParentFunctionOrMethod()))
    Named = Outer;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Named);
      Method && Method->getParent()->isLambda())
    return nullptr;
  return patternOf(*Named);
}

static bool isOverloaded(const FunctionDecl &Function) {
  auto IsWrittenFunction = [](const NamedDecl *Other) {
    return Other->getAsFunction() && !Other->isImplicit();
  };
  return llvm::count_if(Function.getDeclContext()->getRedeclContext()->lookup(
                            Function.getDeclName()),
                        IsWrittenFunction) > 1;
}

/// Records in \p Found what identifies the function that holds it.
static void describeFunction(const FunctionDecl &Named, const UnitContext &Unit,
                             Finding &Found) {
  PrintingPolicy Policy = Unit.AST.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  llvm::raw_string_ostream Out(Found.Function);
  Named.printQualifiedName(Out, Policy);
  if (FunctionTypeLoc Type = Named.getFunctionTypeLoc();
      Type && Type.getLParenLoc().isValid() && isOverloaded(Named))
    Found.Overload = joinedTokens(writtenText(Type.getParensRange(), Unit));
  if (const Stmt *Body = Named.getBody();
      Body && Unit.locate(Body->getBeginLoc()).File == Found.Where.File) {
    Found.BodyOffset =
        Unit.SM.getFileOffset(Unit.SM.getFileLoc(Body->getBeginLoc()));
    Found.BodyLength = writtenText(Body->getSourceRange(), Unit).size();
  }
}

bool Reporter::isSuppressed(SourceLocation Loc) {
  // A site that could not be analysed gets another check's name once it can
  // be, and the other way round. It has to stay silenced through that change.
  return NoLint.silence(Check, Loc) ||
         llvm::any_of(counterpartsOf(Check), [&](StringRef Other) {
           return NoLint.silence(Other, Loc, /*InBlocks=*/false);
         });
}

Finding *Reporter::report(SourceRange Range, const Twine &Message) {
  const UnitContext &Unit = Analysis.Unit;
  SourceLocation Begin = Range.getBegin();
  if (!Unit.isProjectCode(Begin) || isSuppressed(Begin))
    return nullptr;
  StringRef Text = writtenText(Range, Unit);
  Findings.push_back({{.Check = Check.str(),
                       .Where = Unit.locate(Begin),
                       .Message = Message.str(),
                       .Code = joinedTokens(Text),
                       .Length = unsigned(Text.size())}});
  return &Findings.back().Found;
}

Finding *Reporter::report(const Expr &At, const FunctionBody &Body,
                          const Twine &Message, Claim Claimed, FixFactory Fixes,
                          SourceLocation Cause) {
  const UnitContext &Unit = Body.Unit;
  bool IsLaunch = isLaunch(At, Unit.AST);
  bool HasCallee = IsLaunch || isCall(At, Unit.AST);
  if (Cause.isInvalid() && HasCallee)
    if (std::optional<MacroSite> Site = macroSiteOf(At.getSourceRange(), Unit))
      Cause = Site->Tokens.front().getLocation();
  Finding *Found = report(At.getSourceRange(), Message);
  if (!Found) {
    SoundMacroSites.insert(Unit.locate(Cause));
    return nullptr;
  }
  if (Cause.isValid())
    Found->Cause = Unit.locate(Cause);
  if (HasCallee)
    Found->Callee = calleeName(At, Unit.AST);
  Found->IsLaunch = IsLaunch;
  if (const FunctionDecl *Named = namedFunctionOf(Body.Function))
    describeFunction(*Named, Unit, *Found);
  Found->Claimed = std::move(Claimed);
  Findings.back().Fixes = std::move(Fixes);
  return Found;
}

void Reporter::note(Finding &To, SourceLocation Loc,
                    const Twine &Message) const {
  if (Location Where = Analysis.Unit.locate(Loc); !Where.File.empty())
    To.Notes.push_back({std::move(Where), Message.str()});
}

} // namespace cutidy
