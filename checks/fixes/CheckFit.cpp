#include "checks/fixes/CheckFit.h"
#include "checks/analysis/Expressions.h"
#include "checks/source/RawTokens.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Preprocessor.h"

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

/// An unknown name in a check is no local if some function uses the check
/// without having one.
bool CheckFit::isFromMissingHeader(StringRef Name,
                                   const ErrorCheck &Check) const {
  return At.Body.Unit.Parse.LacksAHeader &&
         llvm::any_of(
             Checks.uses().named(Check.Form.Name), [&](const CheckUse *Use) {
               return Use->Form.key() == Check.Form.key() &&
                      llvm::none_of(Use->Body->Statements, [&](const Stmt *S) {
                        const auto *Mention = dyn_cast<DeclRefExpr>(S);
                        const auto *Variable =
                            Mention ? dyn_cast<VarDecl>(Mention->getDecl())
                                    : nullptr;
                        return Variable && Variable->isLocalVarDeclOrParm() &&
                               !Variable->isImplicit() &&
                               Variable->getName() == Name;
                      });
             });
}

/// Whether the variables that the check expects are in scope, and can hold a
/// status if it assigns one to them.
bool CheckFit::hasVariables(const ErrorCheck &Check) const {
  const CheckBehavior &Behavior = Check.Behavior;
  return llvm::all_of(Behavior.RequiredVariables, [&](StringRef Name) {
    const VarDecl *Local = localAt(Name, At);
    if (!Local)
      return isFromMissingHeader(Name, Check);
    if (!Builds.allCompile(Local->getLocation()))
      return false;
    // A variable that is returned as it is may say that all went well.
    if (!Behavior.AssignedVariables.contains(Name))
      return llvm::none_of(Behavior.Returns, [](const ReturnedValue &Value) {
        return Value.Type.isNull() && !Value.IsStatus;
      });
    QualType Type = Local->getType().getNonReferenceType();
    return !Type.isConstQualified() && Type->isIntegralOrEnumerationType();
  });
}

static bool isDeclaredAt(const NamedDecl &Named, const EditSite &At) {
  const Decl *First = Named.getCanonicalDecl();
  return First->getDeclContext()->isRecord() ||
         precedes(First->getLocation(), At);
}

Precedents CheckFit::precedentsOf(const CheckForm &Form) const {
  const SourceManager &SM = At.Body.Unit.SM;
  QualType Result = At.Body.Function.getDeclaredReturnType();
  Precedents Found;
  for (const CheckUse *Use : Checks.uses().named(Form.Name)) {
    if (SM.getFileID(Use->Loc) != SM.getFileID(At.Loc) ||
        Use->Form.key() != Form.key())
      continue;
    if (Use->Body->location() == At.Body.location())
      Found.InFunction.push_back(SM.getFileOffset(Use->Loc));
    Found.InLikeFunction |= ASTContext::hasSameType(
        Use->Body->Function.getDeclaredReturnType(), Result);
  }
  return Found;
}

bool CheckFit::isDefinedInAllBuilds(const ErrorCheck &Check) const {
  StringRef Name = Check.Form.Name;
  if (Check.Origin == ErrorCheck::Table || Name == PlainIf ||
      llvm::any_of(Checks.uses().named(Name), [&](const CheckUse *Use) {
        return Builds.allCompile(Use->Loc);
      }))
    return true;
  if (const MacroInfo *Macro = Checks.Classifier.macroAt(Name, At.Loc))
    return Builds.allCompile(Macro->getDefinitionLoc(), Name);
  return Check.Origin == ErrorCheck::Definition &&
         llvm::all_of(Check.Behavior.ReferencedDecls,
                      [&](const NamedDecl *Named) {
                        return Builds.allCompile(
                            Named->getCanonicalDecl()->getLocation());
                      });
}

/// Returns how often \p Macro evaluates its first parameter, and whether it
/// does anything else. An assert counts as neither.
static std::pair<unsigned, bool> workOf(const MacroText &Macro) {
  unsigned Evaluations = 0;
  bool DoesMore = false;
  SmallVector<StringRef> Body(Macro.Body.begin(), Macro.Body.end());
  for (TokenSpellings Rest = Body; !Rest.empty();) {
    StringRef Token = Rest.consume_front();
    if (llvm::is_contained({"#", "assert", "sizeof"}, Token))
      Rest = Rest.drop_front(groupSize(Rest));
    else if (llvm::is_contained(Macro.Parameters, Token))
      Evaluations += Token == Macro.Parameters.front();
    else
      DoesMore |= isIdentifier(Token) && !isIdleName(Token);
  }
  return {Evaluations, DoesMore};
}

bool isFollowedByIdleCheck(const EditSite &At) {
  const UnitContext &Unit = At.Body.Unit;
  StringRef Next = At.File.textOf(At.File.codeFrom(At.Statement.End));
  if (!looksLikeCheckName(Next))
    return false;
  const IdentifierInfo *Name = Unit.PP.getIdentifierInfo(Next);
  const MacroInfo *Macro = Unit.macroAt(*Name, At.Loc);
  auto Works = [](const MacroText &Text) { return workOf(Text).second; };
  if (!Macro || Works(definitionOf(*Macro, Unit)))
    return false;
  // One that is empty in every build is switched on by editing it.
  return !Macro->getNumTokens() ||
         llvm::any_of(OtherBuilds(At.Loc, Unit).otherDefinitions(*Name, *Macro),
                      Works);
}

bool CheckFit::mayBeSwitchedOff(const ErrorCheck &Check) const {
  const UnitContext &Unit = At.Body.Unit;
  const Stmt *Body =
      Check.Function && !Check.Uses ? Check.Function->getBody() : nullptr;
  if (!Body)
    return false;
  CharSourceRange Braces = Unit.SM.getExpansionRange(Body->getSourceRange());
  auto [File, Begin] = Unit.SM.getDecomposedLoc(Braces.getBegin());
  return !Unit.textOf(File)
              .directives()
              .in({Begin, Unit.SM.getFileOffset(Braces.getEnd())})
              .empty();
}

/// A definition in another build may name things that this one lacks, so it is
/// compared with the active one instead of being interpreted.
bool CheckFit::checksInAllBuilds(const ErrorCheck &Check) const {
  const UnitContext &Unit = At.Body.Unit;
  return llvm::all_of(Check.Expands.ByName, [&](auto Entry) {
    auto [Name, Active] = Entry;
    bool TakesStatus = Check.Expands.Receivers.contains(Name);
    if (!Active || (!TakesStatus && Name->getName() != Check.Form.Name))
      return true;
    return llvm::all_of(
        Builds.otherDefinitions(*Name, *Active), [&](const MacroText &Other) {
          auto [Evaluations, DoesMore] = workOf(Other);
          auto Here = workOf(definitionOf(*Active, Unit));
          return Other.Parameters.size() == Active->getNumParams() &&
                 DoesMore >= Here.second &&
                 (!TakesStatus || Evaluations == Here.first);
        });
  });
}

StringRef CheckFit::objectionTo(const ErrorCheck &Check) const {
  const CheckBehavior &Behavior = Check.Behavior;
  const FunctionDecl &Function = At.Body.Function;
  auto Captures = [&](StringRef Name) {
    return Behavior.ShadowedNames.contains(Name) ||
           Behavior.AssignedVariables.contains(Name);
  };
  // A macro that cannot be seen may return, unless a void function has it.
  auto MayReturnUnseen = [&] {
    return Check.Origin == ErrorCheck::Usage &&
           !precedentsOf(Check.Form).InLikeFunction &&
           llvm::none_of(
               Checks.uses().named(Check.Form.Name), [](const CheckUse *Use) {
                 return Use->Body->Function.getReturnType()->isVoidType();
               });
  };
  if (!Check.AcceptsCommas && Operand.HasBareComma)
    return "would split this call at a comma";
  if (llvm::any_of(Operand.Names, Captures))
    return "has a variable of the same name as one in this call";
  if (Behavior.Calls.contains(patternOf(Function)->getCanonicalDecl()))
    return "would call this function again";
  if (!llvm::all_of(Behavior.ReferencedDecls,
                    [&](auto *Named) { return isDeclaredAt(*Named, At); }))
    return "uses a name that is declared further down";
  if (!hasVariables(Check))
    return "needs a variable that this function lacks";
  if (MayReturnUnseen())
    return "comes from a missing header, and may return";
  if (Behavior.OnFailure.Leaves &&
      !Exits.allow(Behavior, At.Loc, precedentsOf(Check.Form)))
    return "returns or jumps, which here would hide the failure or skip "
           "clean-up";
  if (!isDefinedInAllBuilds(Check) || !checksInAllBuilds(Check))
    return "does not check in every build of this line";
  return "";
}

} // namespace cutidy
