#include "checks/fixes/CheckFit.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cutidy {

Operand operandAt(const EditSite &At) {
  Operand Found;
  int Depth = 0;
  for (const Lexeme &Next : At.File.tokensIn(At.Bytes)) {
    Depth += (Next.Kind == tok::l_paren) - (Next.Kind == tok::r_paren);
    Found.HasBareComma |= Depth == 0 && Next.Kind == tok::comma;
    if (Next.Kind == tok::raw_identifier &&
        !llvm::is_contained({tok::period, tok::arrow},
                            At.File.codeBefore(Next.Begin).Kind))
      Found.Names.insert(At.File.textOf(Next));
  }
  // Macros in the call bring names too.
  for (const Stmt *S : evaluatedStatements(At.Node, At.Body.Unit.AST)) {
    const ValueDecl *Named = nullptr;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      Named = Name->getDecl();
    else if (const auto *Member = dyn_cast<MemberExpr>(S);
             Member && Member->isImplicitAccess())
      Named = Member->getMemberDecl();
    if (Named && Named->getIdentifier())
      Found.Names.insert(Named->getName());
  }
  return Found;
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

static bool hasVariables(const CheckBehavior &Does, const EditSite &At) {
  return llvm::all_of(Does.Needs, [&](StringRef Name) {
    const VarDecl *Local = localAt(Name, At);
    if (!Local || !Does.Assigns.contains(Name))
      return Local != nullptr;
    QualType Type = Local->getType().getNonReferenceType();
    return !Type.isConstQualified() && Type->isIntegralOrEnumerationType();
  });
}

/// A jump backwards would repeat the call that failed, for ever.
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
                 const Operand &Given) {
  const CheckBehavior &Does = Check.Does;
  const FunctionDecl &Function = At.Body.Function;
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  const FunctionDecl &Written = Pattern ? *Pattern : Function;
  auto Captures = [&](StringRef Name) {
    return Does.Hides.contains(Name) || Does.Assigns.contains(Name);
  };
  return (Check.SurvivesCommas || !Given.HasBareComma) &&
         llvm::none_of(Given.Names, Captures) &&
         !Does.Calls.contains(Written.getCanonicalDecl()) &&
         llvm::all_of(Does.Mentions,
                      [&](auto *Named) { return isDeclaredAt(*Named, At); }) &&
         llvm::all_of(
             Does.Results,
             [&](QualType Type) { return mayReturn(Type, Written); }) &&
         llvm::all_of(
             Does.Labels,
             [&](StringRef Name) { return hasLabelAhead(Name, At); }) &&
         hasVariables(Does, At);
}

std::vector<const ErrorCheck *> checksThatFit(ArrayRef<ErrorCheck> All,
                                              const EditSite &At,
                                              const Operand &Given) {
  std::vector<const ErrorCheck *> Fitting;
  for (const ErrorCheck &Check : All)
    if (fits(Check, At, Given))
      Fitting.push_back(&Check);
  auto RankOf = [Rivals = Fitting](const ErrorCheck *Check) {
    // A fatal check comes first anyway, so only its like can outrank one.
    auto Outranks = [](const ErrorCheck *Outer, const ErrorCheck *Inner) {
      return Outer->wraps(*Inner) &&
             Outer->Does.isFatal() >= Inner->Does.isFatal();
    };
    unsigned Wrappers = 0;
    int64_t Uses = Check->Uses;
    for (const ErrorCheck *Other : Rivals) {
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
