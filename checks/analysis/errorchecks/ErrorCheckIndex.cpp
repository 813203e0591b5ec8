#include "checks/analysis/errorchecks/ErrorCheckIndex.h"
#include "checks/analysis/DebugChecks.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/platform/Frameworks.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

/// A function with more AST nodes than this does more than check a status.
constexpr size_t MaxCheckNodes = 600;

/// Whether \p Loc is in the project's code, or in a third-party library that
/// comes through -isystem and that no table describes.
static bool mayHoldChecks(SourceLocation Loc, const UnitContext &Unit) {
  return Loc.isValid() && !Unit.isToolkitCode(Loc) &&
         !Unit.isFrameworkCode(Loc) &&
         !isPrebuiltFrameworkHeader(
             Unit.SM.getFilename(Unit.SM.getExpansionLoc(Loc))) &&
         Unit.SM.getFileCharacteristic(Loc) != SrcMgr::C_ExternCSystem &&
         !Unit.pathOf(Unit.SM.getFileID(Unit.SM.getExpansionLoc(Loc))).empty();
}

static bool isCutidyOrReservedName(StringRef Name, SourceLocation Loc,
                                   const UnitContext &Unit) {
  return Name.starts_with_insensitive("cutidy_") ||
         (Name.starts_with("_") && !Unit.isProjectCode(Loc));
}

void ErrorCheckIndex::collectCandidates() {
  if (std::exchange(HasCandidates, true))
    return;
  collectMacros();
  collectFunctions(*Analysis.Unit.AST.getTranslationUnitDecl(), Functions);
}

void ErrorCheckIndex::collectMacros() {
  const UnitContext &Unit = Analysis.Unit;
  // Asking for a history can load more macros into the table.
  std::vector<const IdentifierInfo *> Names;
  for (const auto &Entry : Unit.PP.macros(/*IncludeExternalMacros=*/false))
    Names.push_back(Entry.first);
  for (const IdentifierInfo *Name : Names)
    for (const MacroDirective *Step =
             Unit.PP.getLocalMacroDirectiveHistory(Name);
         Step; Step = Step->getPrevious()) {
      const auto *Definition = dyn_cast<DefMacroDirective>(Step);
      if (!Definition ||
          isCutidyOrReservedName(Name->getName(), Step->getLocation(), Unit))
        continue;
      const MacroInfo &Macro = *Definition->getInfo();
      bool MayBeCheck =
          Macro.isFunctionLike()
              ? Macro.getNumParams() <= 2U + Macro.isVariadic()
              : llvm::any_of(Macro.tokens(), [](const Token &Tok) {
                  return Tok.is(tok::identifier);
                });
      if (MayBeCheck && mayHoldChecks(Step->getLocation(), Unit)) {
        Macros.push_back(Name);
        break;
      }
    }
  llvm::sort(Macros,
             [](const IdentifierInfo *Left, const IdentifierInfo *Right) {
               return Left->getName() < Right->getName();
             });
}

/// Whether \p Function could be a check, judging by its declaration alone.
static bool mayBeCheck(const FunctionDecl &Function, const UnitContext &Unit) {
  QualType Result = Function.getReturnType();
  return Function.getIdentifier() && Function.isFirstDecl() &&
         Function.getMinRequiredArguments() <= 2 &&
         (Result->isVoidType() || Result->isIntegralOrEnumerationType() ||
          Result->isDependentType()) &&
         (!Function.hasAttr<WarnUnusedResultAttr>() ||
          Result->isBooleanType()) &&
         !Function.hasAttr<CUDAGlobalAttr>() &&
         (!Function.hasAttr<CUDADeviceAttr>() ||
          Function.hasAttr<CUDAHostAttr>()) &&
         !isCutidyOrReservedName(Function.getName(), Function.getLocation(),
                                 Unit);
}

void ErrorCheckIndex::collectFunctions(
    const DeclContext &Scope, std::vector<const FunctionDecl *> &Found) const {
  const UnitContext &Unit = Analysis.Unit;
  std::vector<const Decl *> Members;
  llvm::append_range(Members,
                     Scope.isRecord() ? Scope.decls() : Scope.noload_decls());
  for (const Decl *Member : Members) {
    if (!Unit.isProjectCode(Member->getLocation()) ||
        !mayHoldChecks(Member->getLocation(), Unit))
      continue;
    if (isa<NamespaceDecl, LinkageSpecDecl>(Member))
      collectFunctions(*cast<DeclContext>(Member), Found);
    else if (const FunctionDecl *Function = Member->getAsFunction();
             Function && mayBeCheck(*Function, Unit))
      Found.push_back(Function);
  }
}

/// Returns the tokens of the shortest name that finds \p Function from
/// \p Scope.
static SmallVector<StringRef> nameOf(const FunctionDecl &Function,
                                     const DeclContext &Scope) {
  SmallVector<StringRef> Name = {Function.getName()};
  auto IsFunction = [&](const NamedDecl *Found) {
    return Found->getCanonicalDecl() == &Function;
  };
  for (const DeclContext *Outer = Function.getDeclContext();
       Outer && llvm::none_of(lookUp(Name, Scope), IsFunction);
       Outer = Outer->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Outer);
        Namespace && !Namespace->isAnonymousNamespace())
      Name.insert(Name.begin(), {Namespace->getName(), "::"});
  return Name;
}

/// Whether \p Function has the parameters of a check, and any visible body is
/// short and launches nothing.
static bool isPlausibleCheck(const FunctionDecl &Function, const Library &From,
                             bool IsForLaunch, const UnitAnalysis &Analysis) {
  if (const FunctionBody *Body = Analysis.bodyOf(Function))
    if (Body->Statements.size() > MaxCheckNodes || !Body->Launches.empty())
      return false;
  if (Function.param_empty())
    return IsForLaunch;
  QualType First = Function.getParamDecl(0)->getType();
  if (IsForLaunch)
    return Function.getMinRequiredArguments() == 0 ||
           (Function.getMinRequiredArguments() == 1 &&
            (First->isReferenceType() || First->isRecordType() ||
             (First->isPointerType() &&
              First->getPointeeType()->isCharType())));
  if (First->isLValueReferenceType() &&
      !First.getNonReferenceType().isConstQualified())
    return false;
  return Analysis.Unit.Statuses.libraryOf(First) == &From ||
         First.getNonReferenceType()->isTemplateTypeParmType() ||
         First->isSpecificBuiltinType(BuiltinType::Int);
}

/// Sorts \p Checks as checksAt() returns them.
static void rank(std::vector<const ErrorCheck *> &Checks) {
  // A macro is known by its name here, and a function by its declaration.
  llvm::StringMap<const ErrorCheck *> Macros;
  llvm::DenseMap<const FunctionDecl *, const ErrorCheck *> Functions;
  for (const ErrorCheck *Check : Checks)
    (Check->Function ? Functions[Check->Function] : Macros[Check->Form.Name]) =
        Check;

  llvm::DenseMap<const ErrorCheck *, std::pair<unsigned, int64_t>> Ranks;
  for (const ErrorCheck *Outer : Checks) {
    Ranks[Outer].second -= Outer->Uses;
    auto Outrank = [&](const ErrorCheck *Inner) {
      // Fatal checks are preferred, so a non-fatal wrapper does not outrank the
      // fatal check that it wraps.
      if (!Inner || Inner == Outer ||
          Outer->Behavior.OnFailure.isFatal() <
              Inner->Behavior.OnFailure.isFatal())
        return;
      ++Ranks[Inner].first;
      Ranks[Outer].second -= Inner->Uses;
    };
    for (const IdentifierInfo *Name :
         llvm::make_first_range(Outer->Expands.ByName))
      Outrank(Macros.lookup(Name->getName()));
    for (const FunctionDecl *Callee : Outer->Behavior.Calls)
      Outrank(Functions.lookup(Callee));
  }
  llvm::stable_sort(
      Checks, [&](const ErrorCheck *Left, const ErrorCheck *Right) {
        return std::pair(Ranks.at(Left), Left->Form.hasMessage()) <
               std::pair(Ranks.at(Right), Right->Form.hasMessage());
      });
}

std::vector<const ErrorCheck *>
ErrorCheckIndex::classifyAll(const CheckContext &Context) {
  collectCandidates();
  const DeclContext &Scope = scopeOf(Context.Function);
  std::vector<const ErrorCheck *> Found;
  for (const IdentifierInfo *Name : Macros)
    if (Classifier.macroAt(Name->getName(), Context.Loc))
      Found.push_back(Classifier.named(Name->getName(), nullptr, Context));

  std::vector<const FunctionDecl *> Candidates = Functions;
  for (const DeclContext *Outer = &Scope; Outer; Outer = Outer->getParent())
    if (Outer->isRecord())
      collectFunctions(*Outer, Candidates);
  for (const FunctionDecl *Function : Candidates)
    if (isPlausibleCheck(*Function, Context.Lib, Context.IsForLaunch, Analysis))
      Found.push_back(Classifier.named(llvm::join(nameOf(*Function, Scope), ""),
                                       Function, Context));
  llvm::erase(Found, nullptr);

  for (ErrorCheck &Check : Classifier.Frameworks.at(Context))
    Found.push_back(&OfFrameworks.emplace_back(std::move(Check)));
  rank(Found);
  return Found;
}

ArrayRef<const ErrorCheck *>
ErrorCheckIndex::checksAt(const CheckContext &Context) {
  auto [Id, Offset] = Analysis.Unit.SM.getDecomposedLoc(Context.Loc);
  const SourceText &File = Analysis.Unit.textOf(Id);
  auto [Entry, IsNew] = Classified.try_emplace(
      {&File, File.macroChangesBefore(Offset), &scopeOf(Context.Function),
       &Context.Lib, Context.IsForLaunch});
  if (IsNew)
    Entry->second = classifyAll(Context);
  return Entry->second;
}

std::vector<const ErrorCheck *>
ErrorCheckIndex::returningEnumerators(const CheckContext &Context) {
  std::vector<const ErrorCheck *> Found;
  QualType Result = Context.Function.getReturnType();
  const EnumDecl *Codes = Result->getAsEnumDecl();
  if (!Codes || Analysis.Unit.Statuses.libraryOf(Result))
    return Found;
  collectCandidates();
  std::string Qualifier =
      Codes->isScoped() ? Codes->getNameAsString() + "::" : "";
  for (const IdentifierInfo *Name : Macros) {
    const MacroInfo *Macro = Classifier.macroAt(Name->getName(), Context.Loc);
    if (!Macro || Macro->getNumParams() != 2 ||
        llvm::none_of(Macro->tokens(),
                      [](const Token &Tok) { return Tok.is(tok::kw_return); }))
      continue;
    for (const EnumConstantDecl *Code : Codes->enumerators())
      Found.push_back(Classifier.written(
          {Name->getName().str(), (Name->getName() + "(").str(),
           (", " + Qualifier + Code->getName() + ")").str()},
          Context));
  }
  llvm::erase(Found, nullptr);
  return Found;
}

const CheckUses &ErrorCheckIndex::uses() {
  if (!Uses)
    Uses.emplace(Analysis);
  return *Uses;
}

/// Returns the header that defines \p Function for any scope and every build,
/// or "".
static std::string headerOf(const FunctionDecl &Function,
                            const UnitContext &Unit) {
  const FunctionDecl *Defined = Function.getDefinition();
  if (!Defined ||
      !Defined->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return "";
  SourceLocation Where = Unit.SM.getFileLoc(Defined->getLocation());
  auto [File, Offset] = Unit.SM.getDecomposedLoc(Where);
  return Unit.isProjectCode(Where) && !Unit.SM.isWrittenInMainFile(Where) &&
                 !Unit.textOf(File).directives().isConditional(Offset)
             ? Unit.locate(Where).File
             : "";
}

/// Returns the header of \p Check if nothing else is needed to put it around a
/// call, as a statement and in every build. Else returns "".
static std::string headerOf(const ErrorCheck &Check, const CheckUse &Use,
                            const MacroInfo *Macro, const UnitContext &Unit) {
  const CheckBehavior &Behavior = Check.Behavior;
  auto IsUnconditional = [&](const IdentifierInfo *Name) {
    const MacroInfo &Defined = *Check.Expands.ByName.at(Name);
    return Unit.isProjectCode(Defined.getDefinitionLoc()) &&
           !Unit.SM.isWrittenInMainFile(Defined.getDefinitionLoc()) &&
           !Unit.isConditional(Defined);
  };
  if (Check.Origin != ErrorCheck::Definition ||
      Use.Purpose != CheckPurpose::Status ||
      Use.Form.key() != CheckForm::ofName(Use.Form.Name, false).key() ||
      Behavior.Form > StatementShape::Statement || Behavior.OnFailure.Leaves ||
      Behavior.RepeatsStatus || Behavior.Waits || Behavior.YieldsVerdict ||
      !Behavior.OtherChecks.empty() || Behavior.Overwrite.isValid() ||
      !Behavior.RequiredVariables.empty() ||
      !llvm::all_of(Check.Expands.Receivers, IsUnconditional))
    return "";
  if (Macro)
    return Check.Expands.Receivers.empty()
               ? ""
               : Unit.locate(Macro->getDefinitionLoc()).File;
  const FunctionDecl *Function = Use.Call ? Use.Call->Use.Receiver : nullptr;
  return Function ? headerOf(*Function, Unit) : "";
}

/// A function with the name of a check may well check a program's results, so
/// only a macro is judged by its name.
static bool isMeantAsCheck(const CheckUse &Use,
                           const CheckClassifier &Classifier) {
  if (Use.Call)
    return debugCheckOf(*Use.Call, *Use.Body).has_value();
  return looksLikeCheckName(Use.Form.Name) &&
         Classifier.macroAt(Use.Form.Name, Use.Loc);
}

std::vector<UsedCheck> ErrorCheckIndex::usedChecks() {
  const UnitContext &Unit = Analysis.Unit;
  std::map<std::pair<std::string, Location>, UsedCheck> Found;
  for (const CheckUse &Use : uses().all()) {
    const ErrorCheck *Check =
        Classifier.written(Use.Form, {Use.Loc, Use.Body->Function, *Use.Lib,
                                      Use.fetchesLastError()});
    if (!Check && !isMeantAsCheck(Use, Classifier))
      continue;
    Location Function = Unit.locate(Use.Body->location());
    UsedCheck &Entry = Found[{Use.key(), Function}];
    if (Entry.Count++ > 0)
      continue;
    Entry = {.Name = Use.Form.Name,
             .Form = Use.key(),
             .Function = Function,
             .Count = 1,
             .Purpose = Use.Purpose,
             .IsUnusable = !Check};
    if (!Check)
      continue;
    Entry.Effects = effectsOf(*Check);
    Entry.Header =
        headerOf(*Check, Use, Classifier.macroAt(Use.Form.Name, Use.Loc), Unit);
    Entry.ShadowedNames.assign(Check->Behavior.ShadowedNames.begin(),
                               Check->Behavior.ShadowedNames.end());
  }
  llvm::DenseSet<const ErrorCheck *> Added;
  for (const auto &Checks : llvm::make_second_range(Classified))
    for (const ErrorCheck *Check : Checks)
      if (!Check->IsForeign && Added.insert(Check).second) {
        // The runtime's check and that of a library can have the same name.
        UsedCheck &Entry = Found[{Check->Form.Name, {}}];
        Reaction Others = Entry.Effects.OnFailure;
        Entry = {.Name = Check->Form.Name, .Effects = effectsOf(*Check)};
        Entry.Effects.OnFailure |= Others;
      }
  std::vector<UsedCheck> List;
  llvm::append_range(List, llvm::make_second_range(Found));
  return List;
}

} // namespace cutidy
