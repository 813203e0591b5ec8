#include "checks/fixes/EarlyExits.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/flow/ParallelRegions.h"
#include "checks/platform/Hosts.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

EarlyExits::EarlyExits(const FunctionBody &Body)
    : Body(Body), OpenMpRegions(openMpRegionsOf(Body)) {
  const ASTContext &AST = Body.Unit.AST;
  addHostBrackets();
  for (const Stmt *S : Body.Statements) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(S)) {
      for (const Decl *Declared : Declaration->decls())
        if (const auto *Local = dyn_cast<VarDecl>(Declared);
            Local && Local->hasLocalStorage())
          Locals[Local].Ready = Local->getInit()
                                    ? Body.Unit.offsetOf(Local->getEndLoc())
                                    : UINT_MAX;
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      if (auto Local = Locals.find(dyn_cast<VarDecl>(Name->getDecl()));
          Local != Locals.end()) {
        Local->second.LastMention = Body.Unit.offsetOf(Name->getLocation());
        Local->second.Ready =
            std::min(Local->second.Ready, Local->second.LastMention);
      }
    } else if (const auto *Return = dyn_cast<ReturnStmt>(S);
               Return && Return->getRetValue()) {
      addReturn(*Return->getRetValue());
    } else if (isa<CXXDeleteExpr>(S)) {
      addRelease(*cast<Expr>(S), /*IsUnlock=*/false);
    } else if (isCall(*S, AST)) {
      if (std::string Callee = calleeName(*cast<Expr>(S), AST);
          soundsLikeRelease(Callee))
        addRelease(*cast<Expr>(S),
                   StringRef(Callee).contains_insensitive("unlock"));
    }
  }
}

/// These are found in the text, as the host's header is usually missing.
void EarlyExits::addHostBrackets() {
  const SourceManager &SM = Body.Unit.SM;
  const SourceText &File =
      Body.Unit.textOf(SM.getFileID(SM.getFileLoc(Body.location())));
  unsigned Begin = 0;
  for (const Lexeme &Tok : File.tokensIn(
           {Body.Unit.offsetOf(Body.location()),
            Body.Unit.offsetOf(Body.Function.getBody()->getEndLoc())}))
    for (const HostBracket &Bracket : HostBrackets)
      if (File.textOf(Tok) == Bracket.Begin)
        Begin = Tok.Begin;
      else if (File.textOf(Tok) == Bracket.End)
        Releases.push_back({Tok.Begin, Begin, /*IsUnlock=*/true});
}

void EarlyExits::addReturn(const Expr &Value) {
  std::optional<int64_t> Constant = constantOf(Value, Body.Unit.AST);
  ReturnsCodes &= Constant || holdsStatus(coreOf(Value), Body);
  if (const auto *Block = dyn_cast<CompoundStmt>(Body.Function.getBody());
      Block && Body.parents().getParent(&Value) == Block->body_back())
    FinalResult = Constant;
}

void EarlyExits::addRelease(const Expr &Call, bool IsUnlock) {
  Release Found{Body.Unit.offsetOf(Call.getBeginLoc()), 0, IsUnlock};
  for (const Stmt *S : evaluatedStatements(Call, Body.Unit.AST))
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      if (auto Local = Locals.find(dyn_cast<VarDecl>(Name->getDecl()));
          Local != Locals.end()) {
        Found.OwedFrom = Local->second.Ready;
        // A lock that is a local object is let go by its destructor.
        if (IsUnlock && Local->first->getType().isDestructedType())
          return;
        break;
      }
  Releases.push_back(Found);
}

bool EarlyExits::holdsLock(SourceLocation Loc) const {
  unsigned Offset = Body.Unit.offsetOf(Loc);
  return llvm::any_of(Releases, [&](const Release &Owed) {
    return Owed.IsUnlock && Owed.OwedFrom < Offset && Offset < Owed.Offset;
  });
}

/// Clean-up that the same check already skips, elsewhere in the function, is
/// not part of how the function handles a failure.
bool EarlyExits::skipsRelease(unsigned From, unsigned To,
                              const Precedents &Known) const {
  return llvm::any_of(Releases, [&](const Release &Owed) {
    auto Skips = [&](unsigned Offset) {
      return Owed.OwedFrom < Offset && Offset < Owed.Offset && Owed.Offset < To;
    };
    return Skips(From) &&
           (Owed.IsUnlock || llvm::none_of(Known.InFunction, Skips));
  });
}

bool EarlyExits::tellsFailure(const ReturnedValue &Value, bool Logs,
                              const Precedents &Known) const {
  QualType Declared = patternOf(Body.Function)->getDeclaredReturnType();
  if (Declared->isVoidType() && !Logs)
    return false;
  if (Value.Number && Value.Number == FinalResult)
    return false;
  if (!Known.InFunction.empty())
    return true;
  if (Declared->getContainedAutoType() || Body.Function.isNoReturn())
    return false;
  bool HasType =
      !Value.Type.isNull() &&
      (ASTContext::hasSameUnqualifiedType(Value.Type, Declared) ||
       (Value.Type == Body.Unit.AST.VoidPtrTy && Declared->isPointerType()));
  bool IsNumber = Declared->isArithmeticType() && !Declared->isBooleanType() &&
                  !Declared->isEnumeralType();
  return (HasType || Known.InLikeFunction) && (!IsNumber || ReturnsCodes);
}

bool EarlyExits::mayJump(StringRef Label, unsigned From,
                         const CheckBehavior &Behavior,
                         const Precedents &Known) const {
  const LabelStmt *Target = nullptr;
  for (const Decl *Declared : Body.Function.decls())
    if (const auto *Named = dyn_cast<LabelDecl>(Declared);
        Named && Named->getName() == Label)
      Target = Named->getStmt();
  // A jump backwards would repeat the failed call for ever.
  unsigned To = Target ? Body.Unit.offsetOf(Target->getBeginLoc()) : 0;
  if (To < From || skipsRelease(From, To, Known))
    return false;
  if (llvm::any_of(Known.InFunction,
                   [&](unsigned Offset) { return Offset < From; }))
    return true;
  return llvm::none_of(Locals, [&](const auto &Local) {
    auto [Ready, LastMention] = Local.second;
    return From <= Ready && Ready < To && To < LastMention &&
           !Behavior.AssignedVariables.contains(Local.first->getName());
  });
}

bool EarlyExits::allow(const CheckBehavior &Behavior, SourceLocation Loc,
                       const Precedents &Known) const {
  if (!Behavior.OnFailure.Leaves)
    return true;
  Location Where = Body.Unit.locate(Loc);
  unsigned From = Body.Unit.offsetOf(Loc);
  return llvm::none_of(OpenMpRegions,
                       [&](const ConstrainedRegion &Region) {
                         return Region.Begin <= Where && Where <= Region.End;
                       }) &&
         llvm::all_of(Behavior.Returns,
                      [&](const ReturnedValue &Value) {
                        return tellsFailure(Value, Behavior.Logs, Known) &&
                               !skipsRelease(From, UINT_MAX, Known);
                      }) &&
         llvm::all_of(Behavior.Labels, [&](StringRef Label) {
           return mayJump(Label, From, Behavior, Known);
         });
}

} // namespace cutidy
