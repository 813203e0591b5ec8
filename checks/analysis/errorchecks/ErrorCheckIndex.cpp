#include "checks/analysis/errorchecks/ErrorCheckIndex.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/errorchecks/FrameworkChecks.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/platform/Frameworks.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

/// A function with more AST nodes than this does more than check a status.
constexpr size_t MaxCheckNodes = 600;

bool ErrorCheck::wraps(const ErrorCheck &Other) const {
  return Name != Other.Name &&
         (Other.Function ? Behavior.Calls.contains(Other.Function)
                         : Expands.contains(Other.Name));
}

/// Whether \p Loc is in the project's code, or in a third-party library that
/// comes through -isystem and that no table describes.
static bool mayHoldChecks(SourceLocation Loc, const UnitContext &Unit) {
  return Loc.isValid() && !Unit.isToolkitCode(Loc) &&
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
  for (const FunctionBody *Body : Analysis.projectBodies())
    if (!Body->Function.isTemplateInstantiation())
      countUses(*Body);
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
         !Function.hasAttr<WarnUnusedResultAttr>() &&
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

void ErrorCheckIndex::countUses(const FunctionBody &Body) {
  const UnitContext &Unit = Analysis.Unit;
  llvm::DenseSet<SourceLocation> Counted;
  for (const Stmt *S : Body.Statements) {
    SourceLocation Loc = isa<CallExpr>(S) ? S->getEndLoc() : SourceLocation();
    if (Loc.isInvalid() || !Counted.insert(Unit.SM.getExpansionLoc(Loc)).second)
      continue;
    if (Loc.isMacroID())
      ++Uses[Lexer::getSourceText(
                 CharSourceRange::getTokenRange(Unit.SM.getExpansionLoc(Loc)),
                 Unit.SM, Unit.AST.getLangOpts())]
            .Count;
    else if (const FunctionDecl *Callee = cast<CallExpr>(S)->getDirectCallee();
             Callee && Callee->getIdentifier())
      ++Uses[Callee->getName()].Count;
  }
  for (const StatusCall &Call : Body.StatusCalls) {
    // `EXPECT(call == cudaSuccess)` does not show that EXPECT takes a status.
    const auto *Test = dyn_cast_or_null<BinaryOperator>(
        Body.parents().getParent(&withWrappers(*Call.Call, Body.parents())));
    if (Test && Test->isComparisonOp() &&
        Unit.SM.isMacroArgExpansion(Test->getOperatorLoc()) &&
        Unit.SM.getFileLoc(Test->getOperatorLoc()) ==
            Unit.SM.getSpellingLoc(Test->getOperatorLoc()))
      continue;
    for (const MacroArgument &Step :
         macrosReceiving(Call.Call->getEndLoc(), Unit.AST))
      Uses[Step.Macro].HasStatusCall = true;
    if (Call.Use.Receiver && Call.Use.Receiver->getIdentifier())
      Uses[Call.Use.Receiver->getName()].HasStatusCall = true;
  }
}

bool ErrorCheckIndex::isMacroAt(StringRef Name, SourceLocation Loc) const {
  const IdentifierInfo *Identifier = Analysis.Unit.PP.getIdentifierInfo(Name);
  return Identifier->hadMacroDefinition() && Source.macroAt(*Identifier, Loc);
}

/// Whether \p Split equals \p Whole with each `@status` replaced by `@status,
/// @status`.
static bool differsOnlyInStatus(TokenSpellings Whole, TokenSpellings Split) {
  std::vector<StringRef> Expected;
  for (StringRef Spelling : Whole) {
    Expected.push_back(Spelling);
    if (Spelling == StatusToken)
      llvm::append_values(Expected, ",", StatusToken);
  }
  return Split == TokenSpellings(Expected);
}

/// Returns the innermost class or namespace around \p Function. For an
/// instantiated class, returns its pattern.
static const DeclContext &scopeOf(const FunctionDecl &Function) {
  const DeclContext *Scope = Function.getDeclContext();
  for (;; Scope = Scope->getParent()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
    if (Class && !Class->isLambda()) {
      const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
      return Pattern ? *Pattern : *Class;
    }
    if (Scope->isFileContext())
      return *Scope->getPrimaryContext();
  }
}

std::variant<ErrorCheck, Rejection>
ErrorCheckIndex::classify(TokenSpellings Name, const CheckContext &Context,
                          bool HasMessage) {
  collectCandidates();
  MacroDefinitions UsedMacros;
  auto BareExpansion =
      Source.expand({Name.back(), ";"}, Context.Loc, UsedMacros);
  bool IsBare = BareExpansion && BareExpansion->size() > 2 &&
                !isIdentifier(BareExpansion->end()[-2]);
  // An empty argument would expand, but not compile.
  const MacroInfo *Macro = Source.macroAt(
      *Analysis.Unit.PP.getIdentifierInfo(Name.back()), Context.Loc);
  if (Macro && Macro->getNumParams() > unsigned(!Context.IsForLaunch) +
                                           HasMessage + Macro->isVariadic())
    return Rejection::WrongArguments;
  if (IsBare && (!Context.IsForLaunch || HasMessage))
    return Rejection::WrongArguments;
  auto Expand = [&](TokenSpellings Status) {
    if (IsBare)
      return BareExpansion;
    std::vector<StringRef> Code = Name.vec();
    Code.emplace_back("(");
    llvm::append_range(Code, Status);
    if (HasMessage && !Status.empty())
      Code.emplace_back(",");
    if (HasMessage)
      Code.push_back(MessageToken);
    llvm::append_values(Code, ")", ";");
    return Source.expand(Code, Context.Loc, UsedMacros);
  };
  StringRef Status = StatusToken;
  auto Code =
      Expand(Context.IsForLaunch ? TokenSpellings() : TokenSpellings(Status));
  if (!Code)
    return Rejection::WrongArguments;
  auto Interpreted =
      interpretCheck({*Code, scopeOf(Context.Function), Context.Lib,
                      Context.IsForLaunch, HasMessage},
                     Analysis.Unit, Source);
  auto *Behavior = std::get_if<CheckBehavior>(&Interpreted);
  if (!Behavior)
    return std::get<Rejection>(Interpreted);
  Usage Used = Uses.lookup(Name.back());
  // A candidate that only tests an integer may be meant for another library, so
  // it counts only if the project already uses it on a status.
  if (!Behavior->NamesLibrary && !Used.HasStatusCall && !Context.IsForLaunch)
    return Rejection::UnknownStatusType;

  ErrorCheck Found{.Name = llvm::join(Name, ""),
                   .Behavior = std::move(*Behavior),
                   .HasMessage = HasMessage,
                   .IsBare = IsBare,
                   .Uses = Used.Count,
                   .IsUsedOnStatus = Used.HasStatusCall};
  for (auto [Macro, Definition] : UsedMacros)
    if (Definition)
      Found.Expands.insert(Macro->getName());
  if (!Context.IsForLaunch) {
    auto Split = Expand({Status, ",", Status});
    Found.AcceptsCommas = Split && differsOnlyInStatus(*Code, *Split);
  }
  return Found;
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

std::vector<ErrorCheck>
ErrorCheckIndex::classifyAll(const CheckContext &Context) {
  collectCandidates();
  const DeclContext &Scope = scopeOf(Context.Function);
  std::vector<ErrorCheck> Found;
  auto Add = [&](TokenSpellings Name, const FunctionDecl *Function) {
    for (bool HasMessage : {false, true})
      if (auto Result = classify(Name, Context, HasMessage);
          auto *Check = std::get_if<ErrorCheck>(&Result)) {
        Check->Function = Function;
        // Another overload may be the one that takes this status.
        if (!Function || Check->Behavior.Calls.contains(Function))
          Found.push_back(std::move(*Check));
        return;
      }
  };
  for (const IdentifierInfo *Name : Macros)
    if (Source.macroAt(*Name, Context.Loc))
      Add(Name->getName(), nullptr);

  std::vector<const FunctionDecl *> Candidates = Functions;
  for (const DeclContext *Outer = &Scope; Outer; Outer = Outer->getParent())
    if (Outer->isRecord())
      collectFunctions(*Outer, Candidates);
  for (const FunctionDecl *Function : Candidates)
    if (isPlausibleCheck(*Function, Context.Lib, Context.IsForLaunch, Analysis))
      Add(nameOf(*Function, Scope), Function);
  llvm::append_range(Found, frameworkChecksAt(Context, Analysis.Unit));
  return Found;
}

ArrayRef<ErrorCheck> ErrorCheckIndex::checksAt(const CheckContext &Context) {
  auto [Id, Offset] = Analysis.Unit.SM.getDecomposedLoc(Context.Loc);
  const SourceText &File = Analysis.Unit.textOf(Id);
  auto [Entry, IsNew] = Classified.try_emplace(
      {&File, File.macroChangesBefore(Offset), &scopeOf(Context.Function),
       &Context.Lib, Context.IsForLaunch});
  if (IsNew)
    Entry->second = classifyAll(Context);
  return Entry->second;
}

} // namespace cutidy
