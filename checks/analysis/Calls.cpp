#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/platform/Platform.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cutidy {

/// Returns the expression that names the function, or null.
static const Expr *calleeOf(const Expr &Call) {
  const Expr *Callee = nullptr;
  if (const auto *Resolved = dyn_cast<CallExpr>(&Call))
    Callee = Resolved->getCallee();
  else if (const auto *Broken = dyn_cast<RecoveryExpr>(&Call);
           Broken && !Broken->subExpressions().empty())
    Callee = Broken->subExpressions().front();
  return Callee ? Callee->IgnoreParenImpCasts() : nullptr;
}

/// Returns the token after the first operand of \p Broken, which tells whether
/// it was written as a call or as a launch.
static tok::TokenKind tokenAfterCallee(const RecoveryExpr &Broken,
                                       const ASTContext &AST) {
  const Expr *Callee = calleeOf(Broken);
  if (!Callee || Callee->getBeginLoc() != Broken.getBeginLoc() ||
      Callee->getEndLoc() == Broken.getEndLoc())
    return tok::unknown;
  const SourceManager &SM = AST.getSourceManager();
  SourceLocation End = Callee->getEndLoc();
  // Step out of macros that only rename the function, and out of parameters.
  while (End.isMacroID() &&
         SM.isAtEndOfImmediateMacroExpansion(
             End.getLocWithOffset(Lexer::MeasureTokenLength(
                 SM.getSpellingLoc(End), SM, AST.getLangOpts())),
             &End))
    ;
  std::optional<Token> Next =
      Lexer::findNextToken(SM.getSpellingLoc(End), SM, AST.getLangOpts());
  return Next ? Next->getKind() : tok::unknown;
}

/// Whether \p Call is to a function that launches its first argument.
static bool callsLaunchFunction(const CallExpr &Call) {
  const Expr *Callee = calleeOf(Call);
  DeclarationName Name;
  if (const auto *Resolved = dyn_cast_or_null<DeclRefExpr>(Callee))
    Name = Resolved->getDecl()->getDeclName();
  else if (const auto *Overloads = dyn_cast_or_null<OverloadExpr>(Callee))
    Name = Overloads->getName();
  const IdentifierInfo *Word = Name.getAsIdentifierInfo();
  return Word && Call.getNumArgs() && isLauncherName(Word->getName());
}

bool isCall(const Stmt &S, const ASTContext &AST) {
  if (const auto *Broken = dyn_cast<RecoveryExpr>(&S))
    return tokenAfterCallee(*Broken, AST) == tok::l_paren;
  return isa<CallExpr>(S) && !isLaunch(S, AST);
}

bool isLaunch(const Stmt &S, const ASTContext &AST) {
  if (const auto *Broken = dyn_cast<RecoveryExpr>(&S))
    return tokenAfterCallee(*Broken, AST) == tok::lesslessless;
  const auto *Call = dyn_cast<CallExpr>(&S);
  return Call && (isa<CUDAKernelCallExpr>(Call) || callsLaunchFunction(*Call));
}

/// Looks up a member of a class that may be dependent, as for `this->f()` in a
/// template. It uses the primary template if there is no specialization yet.
static DeclContext::lookup_result membersNamed(QualType Owner,
                                               DeclarationName Name) {
  if (Owner.isNull())
    return {};
  if (Owner->isPointerType())
    Owner = Owner->getPointeeType();
  const CXXRecordDecl *Class = Owner->getAsCXXRecordDecl();
  if (const auto *Use = Owner->getAs<TemplateSpecializationType>();
      Use && !Class)
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Use->getTemplateName().getAsTemplateDecl()))
      Class = Template->getTemplatedDecl();
  if (!Class || !Class->hasDefinition())
    return {};
  return Class->getDefinition()->lookup(Name);
}

SmallVector<const FunctionDecl *, 1> candidatesOf(const Expr &Call) {
  SmallVector<const FunctionDecl *, 1> Candidates;
  auto Add = [&](const NamedDecl *Found) {
    if (const FunctionDecl *Function =
            Found->getUnderlyingDecl()->getAsFunction())
      Candidates.push_back(Function);
  };
  const Expr *Callee = calleeOf(Call);
  if (const auto *Resolved = dyn_cast<CallExpr>(&Call);
      Resolved && Resolved->getDirectCallee())
    Add(Resolved->getDirectCallee());
  else if (isa<CXXOperatorCallExpr>(Call) || !Callee)
    return {};
  else if (const auto *Name = dyn_cast<DeclRefExpr>(Callee))
    Add(Name->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(Callee))
    Add(Member->getMemberDecl());
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee))
    llvm::for_each(Overloads->decls(), Add);
  else if (const auto *Dependent =
               dyn_cast<CXXDependentScopeMemberExpr>(Callee))
    llvm::for_each(
        membersNamed(Dependent->getBaseType(), Dependent->getMember()), Add);
  return Candidates;
}

ArrayRef<const Expr *> argumentsOf(const Expr &Call) {
  if (const auto *Broken = dyn_cast<RecoveryExpr>(&Call))
    return Broken->subExpressions().drop_front();
  const auto &Resolved = cast<CallExpr>(Call);
  ArrayRef<const Expr *> Arguments(Resolved.getArgs(), Resolved.getNumArgs());
  bool HasObject = isa<CXXOperatorCallExpr>(Resolved) &&
                   isa_and_nonnull<CXXMethodDecl>(Resolved.getDirectCallee());
  return Arguments.drop_front(HasObject ? 1 : 0);
}

bool isCallThatNeverReturns(const Stmt &S, const ASTContext &AST) {
  if (!isCall(S, AST))
    return false;
  SmallVector<const FunctionDecl *, 1> Candidates = candidatesOf(cast<Expr>(S));
  ArrayRef<const Expr *> Arguments = argumentsOf(cast<Expr>(S));
  return !Candidates.empty() &&
         llvm::all_of(Candidates, [&](const FunctionDecl *Callee) {
           bool NeedsArgument =
               !Arguments.empty() && roleOf(Callee) == Role::SendsSignal;
           return neverReturns(*Callee, NeedsArgument
                                            ? constantOf(*Arguments.back(), AST)
                                            : std::nullopt);
         });
}

bool isVirtualCall(const Expr &Call) {
  const auto *Resolved = dyn_cast<CallExpr>(&Call);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(
      Resolved ? Resolved->getDirectCallee() : nullptr);
  if (!Method || !Method->isVirtual())
    return false;
  const auto *Member = dyn_cast<MemberExpr>(calleeOf(Call));
  if (!Member)
    return true;
  return !Member->hasQualifier() &&
         Method->getDevirtualizedMethod(Member->getBase(),
                                        /*IsAppleKext=*/false) != Method;
}

/// Returns the spelling of the token at \p Loc. If that came from a macro that
/// only adds a suffix, such as `_v2`, returns the macro's name instead.
static std::string nameAt(SourceLocation Loc, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  auto Spelling = [&](SourceLocation Token) {
    SmallString<64> Buffer;
    return Lexer::getSpelling(SM.getSpellingLoc(Token), Buffer, SM,
                              AST.getLangOpts())
        .str();
  };
  std::string Name = Spelling(Loc);
  while (Loc.isMacroID()) {
    Loc = SM.getImmediateMacroCallerLoc(Loc);
    if (std::string Outer = Spelling(Loc);
        StringRef(Name).starts_with(Outer + "_"))
      Name = Outer;
  }
  return Name;
}

std::string calleeName(const Expr &Call, const ASTContext &AST) {
  const Expr *Callee = calleeOf(Call);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->getOperator() == OO_Call)
    Callee = Operator->getArg(0)->IgnoreParenImpCasts();
  else if (Operator)
    return std::string("operator") +
           getOperatorSpelling(Operator->getOperator());
  else if (isa<CallExpr>(Call) && callsLaunchFunction(cast<CallExpr>(Call)))
    Callee = argumentsOf(Call).front()->IgnoreParenImpCasts();

  while (Callee) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(Callee))
      return nameAt(Name->getLocation(), AST);
    if (const auto *Member = dyn_cast<MemberExpr>(Callee))
      return nameAt(Member->getMemberLoc(), AST);
    if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee))
      return nameAt(Overloads->getNameLoc(), AST);
    if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee))
      return Member->getMember().getAsString();
    if (const auto *Name = dyn_cast<DependentScopeDeclRefExpr>(Callee))
      return Name->getDeclName().getAsString();
    if (isa<LambdaExpr>(Callee))
      return "lambda";
    // `(*table[i])(x)` and `(object.*method)(x)` are named after the variable.
    const Stmt *Inner = nullptr;
    if (const auto *Binary = dyn_cast<BinaryOperator>(Callee))
      Inner = Binary->getRHS();
    else if (!Callee->children().empty())
      Inner = *Callee->child_begin();
    Callee = dyn_cast_or_null<Expr>(Inner);
  }
  return nameAt(Call.getBeginLoc(), AST);
}

} // namespace cutidy
