#include "checks/fixes/CheckFit.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cutidy {

CheckOperand operandAt(const EditSite &At) {
  CheckOperand Operand;
  int Depth = 0;
  for (const Lexeme &Tok : At.File.tokensIn(At.Bytes)) {
    Depth += (Tok.Kind == tok::l_paren) - (Tok.Kind == tok::r_paren);
    Operand.HasBareComma |= Depth == 0 && Tok.Kind == tok::comma;
    if (Tok.Kind == tok::raw_identifier &&
        !llvm::is_contained({tok::period, tok::arrow},
                            At.File.codeBefore(Tok.Begin).Kind))
      Operand.Names.insert(At.File.textOf(Tok));
  }
  // Macros in the call can use names that its text does not show.
  for (const Stmt *S : evaluatedStatements(At.Node, At.Body.Unit.AST)) {
    const ValueDecl *Named = nullptr;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      Named = Name->getDecl();
    else if (const auto *Member = dyn_cast<MemberExpr>(S);
             Member && Member->isImplicitAccess())
      Named = Member->getMemberDecl();
    if (Named && Named->getIdentifier())
      Operand.Names.insert(Named->getName());
  }
  return Operand;
}

static bool precedes(SourceLocation Loc, const EditSite &At) {
  const SourceManager &SM = At.Body.Unit.SM;
  return Loc.isInvalid() ||
         SM.isBeforeInTranslationUnit(SM.getFileLoc(Loc), At.Loc);
}

static const VarDecl *declaredIn(const Stmt *S, StringRef Name) {
  while (const auto *Label = dyn_cast_or_null<LabelStmt>(S))
    S = Label->getSubStmt();
  if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(S))
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Local = dyn_cast<VarDecl>(Declared);
          Local && Local->getName() == Name)
        return Local;
  return nullptr;
}

const VarDecl *localAt(StringRef Name, const EditSite &At) {
  for (const Stmt *Inner = &At.Node, *Outer = nullptr;
       (Outer = At.Body.parents().getParent(Inner)); Inner = Outer)
    for (const Stmt *Sibling : Outer->children()) {
      if (Sibling == Inner)
        break;
      if (const VarDecl *Local = declaredIn(Sibling, Name))
        return Local;
    }
  for (const ParmVarDecl *Parameter : At.Body.Function.parameters())
    if (Parameter->getName() == Name)
      return Parameter;
  return nullptr;
}

/// Whether the variables that the check expects are in scope, and can hold a
/// status if it assigns one to them.
static bool hasVariables(const CheckBehavior &Behavior, const EditSite &At) {
  return llvm::all_of(Behavior.RequiredVariables, [&](StringRef Name) {
    const VarDecl *Local = localAt(Name, At);
    if (!Local || !Behavior.AssignedVariables.contains(Name))
      return Local != nullptr;
    QualType Type = Local->getType().getNonReferenceType();
    return !Type.isConstQualified() && Type->isIntegralOrEnumerationType();
  });
}

/// Whether the label \p Name comes after \p At. A jump backwards would repeat
/// the failed call for ever.
static bool hasLabelAhead(StringRef Name, const EditSite &At) {
  return llvm::any_of(At.Body.Function.decls(), [&](const Decl *Declared) {
    const auto *Label = dyn_cast<LabelDecl>(Declared);
    return Label && Label->getName() == Name && Label->getStmt() &&
           !precedes(Label->getStmt()->getBeginLoc(), At);
  });
}

static bool mayReturn(QualType Result, const FunctionDecl &Function) {
  QualType Declared = Function.getDeclaredReturnType();
  if (Result.isNull() || Declared->getContainedAutoType() ||
      Function.isNoReturn())
    return false;
  const ASTContext &AST = Function.getASTContext();
  return ASTContext::hasSameUnqualifiedType(Result, Declared) ||
         (Result == AST.VoidPtrTy && Declared->isPointerType());
}

static bool isDeclaredAt(const NamedDecl &Named, const EditSite &At) {
  const Decl *First = Named.getCanonicalDecl();
  return First->getDeclContext()->isRecord() ||
         precedes(First->getLocation(), At);
}

static bool fits(const ErrorCheck &Check, const EditSite &At,
                 const CheckOperand &Operand) {
  const CheckBehavior &Behavior = Check.Behavior;
  const FunctionDecl &Function = At.Body.Function;
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  const FunctionDecl &Written = Pattern ? *Pattern : Function;
  auto Captures = [&](StringRef Name) {
    return Behavior.ShadowedNames.contains(Name) ||
           Behavior.AssignedVariables.contains(Name);
  };
  return (Check.AcceptsCommas || !Operand.HasBareComma) &&
         llvm::none_of(Operand.Names, Captures) &&
         !Behavior.Calls.contains(Written.getCanonicalDecl()) &&
         llvm::all_of(Behavior.ReferencedDecls,
                      [&](auto *Named) { return isDeclaredAt(*Named, At); }) &&
         llvm::all_of(
             Behavior.ReturnTypes,
             [&](QualType Type) { return mayReturn(Type, Written); }) &&
         llvm::all_of(
             Behavior.Labels,
             [&](StringRef Name) { return hasLabelAhead(Name, At); }) &&
         hasVariables(Behavior, At);
}

std::vector<const ErrorCheck *> checksThatFit(ArrayRef<ErrorCheck> All,
                                              const EditSite &At,
                                              const CheckOperand &Operand) {
  std::vector<const ErrorCheck *> Fitting;
  for (const ErrorCheck &Check : All)
    if (fits(Check, At, Operand))
      Fitting.push_back(&Check);
  auto RankOf = [Competitors = Fitting](const ErrorCheck *Check) {
    // chooseFixes prefers fatal checks, so a non-fatal wrapper does not outrank
    // the fatal check that it wraps.
    auto Outranks = [](const ErrorCheck *Outer, const ErrorCheck *Inner) {
      return Outer->wraps(*Inner) &&
             Outer->Behavior.isFatal() >= Inner->Behavior.isFatal();
    };
    unsigned Wrappers = 0;
    int64_t Uses = Check->Uses;
    for (const ErrorCheck *Other : Competitors) {
      Wrappers += Outranks(Other, Check);
      Uses += Outranks(Check, Other) ? Other->Uses : 0;
    }
    return std::tuple(Wrappers, -Uses, Check->HasMessage);
  };
  llvm::stable_sort(Fitting,
                    [&](const ErrorCheck *Left, const ErrorCheck *Right) {
                      return RankOf(Left) < RankOf(Right);
                    });
  return Fitting;
}

} // namespace cutidy
