// The part of StepWriter that follows local variables, and the conditions that
// test them.

#include "checks/analysis/DebugChecks.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/flow/Access.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/analysis/flow/StepWriter.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cutidy {

void StepWriter::addVariableAccess(const Expr &Name, const ValueDecl &Named) {
  std::optional<unsigned> Variable =
      Variables.statusNumberOf(dyn_cast<VarDecl>(&Named));
  if (!Variable && Tests.readersOf(Named).empty())
    return;
  Access AccessKind = accessBy(Name, Body.parents());
  if (AccessKind != Access::Reads && !isa<FunctionDecl>(Named))
    addForget(Named);
  if (!Variable || AccessKind == Access::Assigns)
    return;

  // `bad |= call;` keeps the old value, but does not look at it.
  const Stmt *Parent = Body.parents().getParentIgnoreParens(&Name);
  StatusUse Use =
      useOf(AccessKind == Access::Updates ? *cast<Expr>(Parent) : Name,
            Body.parents());
  if (Use.Kind == UseKind::Discarded && AccessKind == Access::Updates)
    return;
  Step Kind = Step::Load;
  if (isInAssert(Name.getBeginLoc(), Unit.AST) ||
      debugMacroAround(Name, Use.Kind, Unit))
    Kind = Step::LoadInAssert;
  else if (Use.isUnused())
    Kind = Step::Dismiss;
  add(Kind, *Variable, Name.getBeginLoc(), Facts.passedArgumentOf(Use));
}

void StepWriter::addStore(const Stmt &Store, const VarDecl &Local,
                          const Expr *Value) {
  bool Replaces = !isa<CompoundAssignOperator>(Store);
  if (isa<DeclStmt>(Store))
    addForget(Local);
  if (Value && Replaces)
    addKnownValue(Local, *Value);

  UntestedCalls.erase(&Local);
  if (Value && Replaces && Uncleared.contains(&coreOf(*Value)) &&
      Variables.isUnaliased(Local))
    UntestedCalls[&Local] = &coreOf(*Value);
  std::optional<unsigned> Variable = Variables.statusNumberOf(&Local);
  if (!Variable)
    return;
  if (Replaces)
    add(Step::Overwrite, *Variable, Store.getBeginLoc());
  for (const StatusCall *Call : Variables.storedBy(Store, Local)) {
    UntestedCalls[&Local] = Call->Call;
    Sites[{Call->Call, Step::Store}] =
        add(Step::Store, *Variable, Call->Call->getBeginLoc());
  }
  if (Local.hasAttr<UnusedAttr>())
    add(Step::Dismiss, *Variable);
  if (SourceLocation Use = lastDroppedUse(Local, Body);
      Use.isValid() && !(Use < Unit.SM.getFileLoc(Store.getBeginLoc())))
    add(Step::Load, *Variable, Use);
}

void StepWriter::addAssumption(Conditions::Test Tested, bool Value) {
  add(Value != Tested.IsNegated ? Step::AssumeTrue : Step::AssumeFalse,
      Tested.Number);
}

/// Records what assigning \p Value to \p Local implies for the conditions that
/// read it. After `bool ok = n > 0;`, tests of `ok` and `n > 0` agree.
void StepWriter::addKnownValue(const VarDecl &Local, const Expr &Value) {
  if (Tests.readersOf(Local).empty() || !Variables.isUnaliased(Local) ||
      Local.getType()->isReferenceType())
    return;
  if (std::optional<int64_t> Constant = constantOf(Value, Unit.AST)) {
    for (Conditions::Test Implied : Tests.impliedBy(Local, *Constant))
      addAssumption(Implied, true);
    return;
  }
  std::optional<unsigned> TruthTest = Tests.truthTestOf(Local);
  std::optional<Conditions::Test> Source =
      TruthTest ? Tests.add(Value) : std::nullopt;
  auto Assume = [&](bool Holds) { addAssumption({*TruthTest}, Holds); };
  if (Source && !llvm::is_contained(Tests.readersOf(Local), Source->Number)) {
    addBranch(Source, Assume);
  } else if (auto Outcome = Tests.outcomeOf(coreOf(Value));
             Outcome && TruthTest) {
    addBranch(Outcome, Assume);
    add(Step::Forget, Outcome->Number);
  }
}

/// Adds a branch that is not in the source, on \p Tested if that is given. \p
/// AddSide adds the steps of each side.
void StepWriter::addBranch(std::optional<Conditions::Test> Tested,
                           llvm::function_ref<void(bool)> AddSide) {
  SmallVector<unsigned, 2> Before = Graph.OpenEnds, After;
  for (bool Holds : {true, false}) {
    Graph.OpenEnds = Before;
    if (Tested)
      addAssumption(*Tested, Holds);
    AddSide(Holds);
    After.append(Graph.OpenEnds);
  }
  Graph.OpenEnds = After;
}

void StepWriter::addForget(const ValueDecl &Changed) {
  for (unsigned Condition : Tests.readersOf(Changed))
    add(Step::Forget, Condition);
}

} // namespace cutidy
