#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/DroppedNames.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/NextStatement.h"
#include "checks/analysis/UnresolvedNames.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/platform/Frameworks.h"
#include "checks/source/RawTokens.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cutidy {

static bool isKnownLaunchCheck(StringRef Name, const UnitContext &Unit) {
  auto IsNamed = [&](StringRef Configured) {
    return unqualified(Configured) == Name;
  };
  return isFrameworkLaunchCheck(Name) ||
         llvm::any_of(Unit.Options.LaunchChecks, IsNamed) ||
         llvm::any_of(Unit.Options.FixWith, [&](const NamedChecks &Checks) {
           return Unit.Gpu.Runtime.answersTo(Checks.Library) &&
                  (IsNamed(Checks.CheckLaunch) || IsNamed(Checks.ReportLaunch));
         });
}

static StringRef identifierAt(SourceLocation Loc, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  return Lexer::getSourceText(
      CharSourceRange::getTokenRange(SM.getSpellingLoc(Loc)), SM,
      AST.getLangOpts());
}

/// Whether \p Argument is a string, a stream or a place in the source, which is
/// all that a launch check needs to be told.
static bool onlyDescribesLaunch(const Expr &Argument, const ASTContext &AST) {
  const Expr &Core = coreOf(Argument);
  if (isa<IntegerLiteral, SourceLocExpr, PredefinedExpr>(Core))
    return true;
  if (isa<BinaryOperator>(Core))
    return false;
  std::string Type =
      Core.getType().isNull() ? "" : Core.getType().getAsString();
  if (llvm::any_of(
          ArrayRef<StringRef>{"char", "string", "stream", "source_location"},
          [&](StringRef Word) {
            return StringRef(Type).contains_insensitive(Word);
          }))
    return true;
  // A stream whose type is unknown too can only be told by its name.
  return Core.isTypeDependent() && !isa<UnaryOperator>(Core) &&
         Lexer::getSourceText(
             AST.getSourceManager().getExpansionRange(Core.getSourceRange()),
             AST.getSourceManager(), AST.getLangOpts())
             .contains_insensitive("stream");
}

/// Returns the location of the unqualified name if \p Name is one that has no
/// declaration, and else an invalid location.
static SourceLocation undeclaredNameIn(const Expr &Name) {
  if (const auto *Overloads = dyn_cast<UnresolvedLookupExpr>(&Name))
    return Overloads->getNumDecls() ? SourceLocation()
                                    : Overloads->getNameLoc();
  // C declares an unknown function implicitly.
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&Name))
    return Reference->getDecl()->isImplicit() &&
                   isa<FunctionDecl>(Reference->getDecl()) &&
                   !cast<FunctionDecl>(Reference->getDecl())->getBuiltinID()
               ? Reference->getLocation()
               : SourceLocation();
  return isa<RecoveryExpr>(Name) && Name.children().empty() ? Name.getEndLoc()
                                                            : SourceLocation();
}

static std::optional<Token> tokenAfter(SourceLocation Loc,
                                       const UnitContext &Unit) {
  return Lexer::findNextToken(Loc, Unit.SM, Unit.AST.getLangOpts());
}

/// Whether the name at \p Name is written with an argument, which Clang may
/// have dropped.
static bool isGivenSomething(SourceLocation Name, const UnitContext &Unit) {
  std::optional<Token> Next = tokenAfter(Unit.SM.getSpellingLoc(Name), Unit);
  if (!Next || Next->isNot(tok::l_paren))
    return false;
  Next = tokenAfter(Next->getLocation(), Unit);
  return Next && Next->isNot(tok::r_paren);
}

std::optional<UnresolvedCheck> unresolvedCheckAt(const Stmt &S,
                                                 const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  if (Unit.Parse.Errors.empty() || !isa<CallExpr, RecoveryExpr>(S))
    return std::nullopt;
  const auto &Value = cast<Expr>(S);
  bool IsCall = isCall(S, Unit.AST);
  const Expr *Callee =
      IsCall ? cast<Expr>(*S.child_begin())->IgnoreParenImpCasts() : &Value;
  SourceLocation Where = undeclaredNameIn(*Callee);
  // A name without parentheses counts only as a statement of its own.
  if (Where.isInvalid() ||
      (!IsCall && useOf(Value, Body.parents()).Kind != UseKind::Discarded))
    return std::nullopt;
  StringRef Name = identifierAt(Where, Unit.AST);
  if (isKnownLaunchCheck(Name, Unit))
    return UnresolvedCheck{Name, Where, /*IsKnown=*/true};
  ArrayRef<const Expr *> Arguments =
      IsCall ? argumentsOf(Value) : ArrayRef<const Expr *>();
  if (!soundsLikeCheck(Name) ||
      (Arguments.empty() && isGivenSomething(Where, Unit)) ||
      !llvm::all_of(Arguments, [&](const Expr *Argument) {
        return onlyDescribesLaunch(*Argument, Unit.AST);
      }))
    return std::nullopt;
  return UnresolvedCheck{Name, Where};
}

std::optional<UnresolvedCheck> lastDroppedCheck(const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  for (const TokenName &Dropped : llvm::reverse(droppedNamesIn(Body))) {
    // unresolvedCheckAt() finds those in their exact place.
    if (Dropped.IsRecovered)
      continue;
    StringRef Name = Dropped.Name->getName();
    if (Name == Unit.Gpu.GetLastError || Name == Unit.Gpu.PeekLastError ||
        isKnownLaunchCheck(Name, Unit) ||
        (Dropped.IsPlainStatement && soundsLikeCheck(Name)))
      return UnresolvedCheck{Name, Dropped.Where};
  }
  return std::nullopt;
}

std::optional<UnresolvedCheck> unresolvedCheckAfter(const Stmt &S,
                                                    const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  std::optional<Token> Next =
      tokenAfter(Unit.SM.getExpansionRange(S.getEndLoc()).getEnd(), Unit);
  if (Next && Next->is(tok::semi))
    Next = tokenAfter(Next->getLocation(), Unit);
  if (!Next)
    return std::nullopt;
  ArrayRef<TokenName> Names = droppedNamesIn(Body);
  const TokenName *Dropped =
      llvm::partition_point(Names, [&](const TokenName &Name) {
        return Name.Where < Next->getLocation();
      });
  if (Dropped != Names.end() && Dropped->Where == Next->getLocation() &&
      Dropped->IsPlainStatement && soundsLikeCheck(Dropped->Name->getName()))
    return UnresolvedCheck{Dropped->Name->getName(), Dropped->Where,
                           isKnownLaunchCheck(Dropped->Name->getName(), Unit)};
  ArrayRef<Stmt *> Following = nextStatements(S, Body);
  const auto *Value =
      Following.empty() ? nullptr : dyn_cast<Expr>(Following.front());
  return Value ? unresolvedCheckAt(*Value->IgnoreImplicit(), Body)
               : std::nullopt;
}

bool hasUnresolvedCode(const Stmt &S, const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  if (Unit.Parse.Errors.empty())
    return false;
  CharSourceRange Range = Unit.SM.getExpansionRange(S.getSourceRange());
  return llvm::any_of(evaluatedStatements(S, Unit.AST),
                      llvm::IsaPred<RecoveryExpr>) ||
         llvm::any_of(droppedNamesIn(Body), [&](const TokenName &Dropped) {
           // The names of types are among these too.
           StringRef Name = Dropped.Name->getName();
           return (Dropped.IsCalled || Dropped.IsRecovered ||
                   Name == Name.upper()) &&
                  Range.getAsRange().fullyContains(Dropped.Where);
         });
}

SourceLocation lastDroppedUse(const VarDecl &Variable,
                              const FunctionBody &Body) {
  SmallVector<SourceLocation> Mentions;
  for (const TokenName &Dropped : droppedNamesIn(Body))
    if (Dropped.Name == Variable.getIdentifier())
      Mentions.push_back(Dropped.Where);
  // A broken declaration is dropped too. In a macro, it has the same place as
  // the uses.
  if (const auto *Declaration =
          llvm::find(Mentions, Body.Unit.SM.getFileLoc(Variable.getLocation()));
      Variable.isInvalidDecl() && Declaration != Mentions.end())
    Mentions.erase(Declaration);
  return Mentions.empty() ? SourceLocation() : Mentions.back();
}

static bool hasThrowAt(SourceLocation Keyword, const Stmt *S) {
  const auto *Throw = dyn_cast_or_null<CXXThrowExpr>(S);
  return S &&
         ((Throw && Throw->getThrowLoc() == Keyword) ||
          llvm::any_of(S->children(), std::bind_front(hasThrowAt, Keyword)));
}

Reaction unseenStopsIn(const FunctionDecl &Function, const UnitContext &Unit) {
  if (Unit.Parse.Errors.empty())
    return {};
  const Stmt *Body = Function.getBody();
  SourceLocation Begin = Unit.SM.getFileLoc(Body->getBeginLoc());
  SourceLocation End = Unit.SM.getFileLoc(Body->getEndLoc());
  auto IsDropped = [&](SourceLocation Keyword) {
    SourceLocation Where = Unit.SM.getFileLoc(Keyword);
    return Begin < Where && Where < End && !hasThrowAt(Keyword, Body);
  };
  Reaction Found{.Throws = llvm::any_of(Unit.Parse.Throws, IsDropped)};
  auto Add = [&](StringRef Name, const IdentifierInfo *Qualifier = nullptr) {
    Reaction Guess = reactionByName(Name);
    if (!Guess.stops() || libraryByName(Name))
      return;
    // The names of types, such as runtime_error, are among the dropped ones.
    const DeclContext &Scope = *Function.getDeclContext();
    if (llvm::all_of(Qualifier
                         ? lookUp({Qualifier->getName(), "::", Name}, Scope)
                         : lookUp({Name}, Scope),
                     std::mem_fn(&Decl::isImplicit)))
      Found |= Guess;
  };
  for (const TokenName &Dropped : droppedNamesIn(Function, Unit))
    if (Dropped.IsCalled || Dropped.Name->getName().contains("FATAL"))
      Add(Dropped.Name->getName(), Dropped.Qualifier);
  for (const Stmt *S : evaluatedStatements(*Body, Unit.AST))
    if (isa<UnresolvedLookupExpr, DeclRefExpr>(S))
      if (SourceLocation Name = undeclaredNameIn(cast<Expr>(*S));
          Name.isValid())
        Add(identifierAt(Name, Unit.AST));
  return Found;
}

} // namespace cutidy
