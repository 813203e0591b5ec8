#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/NextStatement.h"
#include "checks/analysis/PointerFields.h"
#include "checks/analysis/SignatureTypes.h"
#include "checks/analysis/Symbols.h"
#include "checks/analysis/Waits.h"
#include "checks/analysis/flow/Callbacks.h"
#include "checks/analysis/flow/Constraints.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

/// Whether other units can call \p Function without seeing its body.
static bool isCallableWithoutBody(const FunctionDecl &Function) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isVirtual())
    return true;
  return Function.isExternallyVisible() && !Function.isInlined() &&
         !Function.isDependentContext() &&
         !Function.hasAttr<CUDAGlobalAttr>() &&
         Function.getTemplateSpecializationKind() != TSK_ImplicitInstantiation;
}

FactsBuilder::FactsBuilder(const UnitAnalysis &Analysis)
    : Analysis(Analysis), Unit(Analysis.Unit), Relevant(Analysis) {
  llvm::DenseSet<SourceLocation> Instantiated;
  for (const FunctionBody *Body : Analysis.projectBodies()) {
    if (Body->Function.isDependentContext())
      continue;
    Instantiated.insert(Body->location());
    if (Body->Function.isTemplateInstantiation())
      Instances.try_emplace(Body->location(), Body);
    for (const Expr *Launch : Body->Launches)
      Instantiated.insert(Launch->getEndLoc());
    addEscapes(Body->Statements);
    Facts.DefinesMain |= Body->Function.isMain();
  }
  for (const Expr *Initializer : Analysis.initializers())
    addEscapes(evaluatedStatements(*Initializer, Unit.AST));

  for (const FunctionBody *Body : Analysis.projectBodies()) {
    // Skip a template pattern if its instantiations cover it. They may not, as
    // `if constexpr` can keep a launch out of every one of them.
    if (Body->Function.isDependentContext() &&
        Instantiated.contains(Body->location()) &&
        llvm::all_of(Body->Launches, [&](const Expr *Launch) {
          return Instantiated.contains(Launch->getEndLoc());
        }))
      continue;
    if (isCallableWithoutBody(Body->Function) || Relevant.matters(*Body))
      indexOf(*Body);
  }
  for (auto [Target, Constraints] : callbacksOf(Analysis))
    if (!isInert(Target)) {
      Facts.Callbacks.push_back({calleeFor(Target), Constraints});
      // A header's private handler only tidies up that header's own affairs.
      Facts.WaitsAtExit |=
          Constraints & AtExit &&
          (Target.Function->isExternallyVisible() ||
           Unit.SM.isInMainFile(Target.Function->getLocation()));
    }
  for (const VarDecl *Static : Analysis.statics())
    Facts.WaitsAtExit |= mayWaitWhenDestroyed(Static->getType(), Unit);
  // A program may use a host's library, and still have a process of its own.
  if (!Facts.DefinesMain)
    Facts.Constraints = constraintsOf(Unit);
  buildPending();
}

void FactsBuilder::addEscapes(ArrayRef<const Stmt *> Statements) {
  for (const FieldDecl *Field : fieldsCopiedIn(Statements))
    Facts.CopiedFields.push_back(idOf(Field));
  for (auto [Function, StartsThread, Holder] : escapesIn(Statements, Unit)) {
    Function = Function->getCanonicalDecl();
    if (StartsThread)
      ThreadBodies.insert(Function);
    const FunctionType *Type = Function->getFunctionType();
    if (!Type || !AddressTaken.insert({Function, Holder}).second)
      continue;
    const auto *Method = dyn_cast<CXXMethodDecl>(Function);
    Facts.TakenAddresses.push_back(
        {calleeFor({Function, nullptr, Method && Method->isVirtual()}),
         signatureOf(*Type, Unit.AST), idOf(Holder),
         isa_and_present<FieldDecl>(Holder) ? Holder->getName().str() : "",
         Method && Method->isInstance() &&
             !Method->getParent()->isCapturelessLambda()});
  }
}

unsigned FactsBuilder::indexOf(const FunctionBody &Body) {
  auto [Entry, IsNew] = Indices.try_emplace(&Body, Bodies.size());
  if (IsNew)
    Bodies.push_back(&Body);
  return Entry->second;
}

void FactsBuilder::buildPending() {
  while (Facts.Functions.size() < Bodies.size()) {
    const FunctionBody &Body = *Bodies[Facts.Functions.size()];
    FunctionFacts Function = describe(Body);
    if (Relevant.matters(Body)) {
      Sites.push_back(buildFlow(Body, *this, Function));
      Function.Regions = constrainedRegionsOf(Body);
    } else {
      Sites.emplace_back();
      Function.Nodes.push_back({Step::Return});
    }
    Facts.Functions.push_back(std::move(Function));
  }
}

static void addOverridden(const CXXMethodDecl &Method,
                          std::vector<uint64_t> &To) {
  uint64_t Id = symbolOf(Method).Id;
  if (llvm::is_contained(To, Id))
    return;
  To.push_back(Id);
  for (const CXXMethodDecl *Base : Method.overridden_methods())
    addOverridden(*Base, To);
}

FunctionFacts FactsBuilder::describe(const FunctionBody &Body) {
  const FunctionDecl &Function = Body.Function;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const FunctionType *Type = Function.getFunctionType();
  bool IsVisible = Function.isExternallyVisible();
  bool IsKernel = Function.hasAttr<CUDAGlobalAttr>();
  bool IsThreadBody = ThreadBodies.contains(Function.getCanonicalDecl());
  FunctionFacts Result{
      .Self = symbolOf(Function),
      .IdInC = idInC(Function),
      .Where = Unit.locate(Body.location()),
      .IsPattern = Function.isDependentContext(),
      .IsMain = Function.isMain(),
      .StartsThread = IsKernel || IsThreadBody,
      .IsShared = IsVisible || !Unit.SM.isWrittenInMainFile(
                                   Unit.SM.getExpansionLoc(Body.location())),
      .IsCalledByName = isCalledByName(Function),
      .IsVirtual = Method && Method->isVirtual(),
      .HasGpuType = Type && hasGpuType(*Type, Unit),
      .Constraints = constraintsOf(Body),
      .HasForeignCaller = IsThreadBody || (Function.isExternC() &&
                                           !Function.isMain() && !IsKernel),
      .IsNoexcept = isNoexcept(Function),
      .IsExported = isCallableWithoutBody(Function),
      .UnseenStops = unseenStopsIn(Function, Unit)};
  if (!IsVisible || Result.IsPattern)
    Result.Self.Id = 0;
  // Only the code around a lambda can call it, and nothing calls main.
  if (Function.getParentFunctionOrMethod() || Function.isMain())
    Result.IsShared = false;

  if (Result.IsVirtual && !Result.IsPattern)
    addOverridden(*Method, Result.Implements);
  for (unsigned Index = 0; Index < Function.getNumParams(); ++Index) {
    std::optional<std::vector<StatusUse>> Uses = forwardingUsesOf(Body, Index);
    if (!Uses)
      continue;
    ForwardedParameter &Forwarded = Result.ForwardedParameters.emplace_back();
    Forwarded.Index = Index;
    for (const StatusUse &Use : *Uses)
      Forwarded.ForwardedTo.push_back(
          {calleeFor({Use.Receiver}), Use.Parameter});
  }
  return Result;
}

std::optional<std::vector<StatusUse>>
FactsBuilder::forwardingUsesOf(const FunctionBody &Body, unsigned Index) const {
  const ParmVarDecl *Parameter = Body.Function.getParamDecl(Index);
  QualType Type = Parameter->getType().getNonReferenceType();
  if (!Type->isIntegralOrEnumerationType() && !Unit.Statuses.libraryOf(Type))
    return std::nullopt;
  std::vector<StatusUse> Uses;
  std::vector<const Stmt *> Statements = Body.Statements;
  if (const BinaryOperator *Overwrite = overwriteOf(*Parameter, Body)) {
    Statements.erase(llvm::find(Statements, Overwrite), Statements.end());
    llvm::append_range(Statements,
                       evaluatedStatements(*Overwrite->getRHS(), Unit.AST));
  }
  for (const Stmt *S : Statements) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    if (!Name || Name->getDecl() != Parameter)
      continue;
    Uses.push_back(useOf(*Name, Body.parents()));
    if (!Uses.back().Receiver || Unit.isLibraryFunction(*Uses.back().Receiver))
      return std::nullopt;
  }
  if (lastDroppedUse(*Parameter, Body).isValid())
    return std::nullopt;
  return Uses;
}

std::optional<PassedArgument>
FactsBuilder::passedArgumentOf(const StatusUse &Use) {
  if (!Use.Receiver || Unit.isLibraryFunction(*Use.Receiver))
    return std::nullopt;
  const FunctionBody *Body = Analysis.bodyOf(*Use.Receiver);
  if (Body && !forwardingUsesOf(*Body, Use.Parameter))
    return std::nullopt;
  return PassedArgument{calleeFor({Use.Receiver}), Use.Parameter};
}

bool FactsBuilder::isInert(const CallTarget &Target) {
  if (!Target.Function || Target.IsVirtual)
    return false;
  const FunctionBody *Body = Analysis.bodyOf(*Target.Function);
  return Body && !Relevant.matters(*Body);
}

/// See Callee::DeclaredOnlyIn.
static std::string fileThatOnlyDeclares(const FunctionDecl &Function,
                                        const UnitContext &Unit) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  SourceLocation Declared = Function.getFirstDecl()->getLocation();
  if (!Method || Function.isDefined() || Declared.isInvalid() ||
      Declared.isMacroID())
    return "";
  std::string Name = Function.getNameAsString();
  StringRef Word = StringRef(Name).take_until(
      [](char C) { return C != '~' && !isAsciiIdentifierContinue(C); });
  FileID File = Unit.SM.getFileID(Declared);
  // A definition begins with `Class::name` or `Class<T>::name`.
  for (StringRef Before : {Method->getParent()->getName(), StringRef(">")})
    if (Unit.SM.getBufferData(File).contains((Before + "::" + Word).str()))
      return "";
  return Unit.pathOf(File);
}

unsigned FactsBuilder::calleeFor(const CallTarget &Target) {
  const void *Key = Target.Signature;
  if (Target.Function)
    Key = Target.Function->getCanonicalDecl();
  auto [Entry, IsNew] = Callees.try_emplace(
      {Key, Target.Holder, Target.IsVirtual, Target.IsPlainPointer},
      Facts.Callees.size());
  if (!IsNew)
    return Entry->second;

  Callee Called;
  if (!Target.Function) {
    Called = {.Kind = CalleeKind::Pointer,
              .Target = {signatureOf(*Target.Signature, Unit.AST), "",
                         projectTypeIn(*Target.Signature, Unit)},
              .IsCalledByName = false,
              .Holder = idOf(Target.Holder),
              .HasGpuType = hasGpuType(*Target.Signature, Unit),
              .IsPlainPointer = Target.IsPlainPointer};
  } else if (roleOf(Target.Function) == Role::TakesLastError) {
    Called = {CalleeKind::TakesLastError};
  } else if (roleOf(Target.Function) == Role::PeeksLastError) {
    Called = {CalleeKind::PeeksLastError};
  } else if (const FunctionBody *Body =
                 Target.IsVirtual || Unit.isLibraryFunction(*Target.Function)
                     ? nullptr
                     : Analysis.bodyOf(*Target.Function)) {
    // A call that does not resolve names the pattern. Once that has
    // instantiations, only their callers count.
    if (Body->Function.isDependentContext())
      Body = Instances.lookup_or(Body->location(), Body);
    Called = {CalleeKind::Local, indexOf(*Body)};
  } else {
    Called = {Target.IsVirtual ? CalleeKind::Virtual : CalleeKind::External, 0,
              symbolOf(*Target.Function), isCalledByName(*Target.Function)};
    Called.MayBePasted =
        !Target.IsVirtual || Target.Function->getLocation().isMacroID();
    if (!Target.IsVirtual)
      Called.DeclaredOnlyIn = fileThatOnlyDeclares(*Target.Function, Unit);
  }
  Facts.Callees.push_back(std::move(Called));
  return Entry->second;
}

std::optional<Claim> FactsBuilder::claim(Step Kind, const Expr &Site,
                                         const FunctionBody &Body) const {
  auto Function = Indices.find(&Body);
  if (Function == Indices.end() || Function->second >= Sites.size())
    return std::nullopt;
  const FlowSites &Nodes = Sites[Function->second];
  auto Node = Nodes.find({&Site, Kind});
  if (Node == Nodes.end())
    return std::nullopt;
  return Claim{NodeRef{Function->second, Node->second}};
}

void FactsBuilder::setWrappedCall(const FunctionBody &Body, const Expr &Call) {
  if (auto Function = Indices.find(&Body);
      Function != Indices.end() && Function->second < Facts.Functions.size() &&
      isCallableWithoutBody(Body.Function))
    Facts.Functions[Function->second].WrappedCall =
        Unit.locate(Call.getBeginLoc());
}

UnitFacts FactsBuilder::take() {
  buildPending();
  return std::move(Facts);
}

} // namespace cutidy
