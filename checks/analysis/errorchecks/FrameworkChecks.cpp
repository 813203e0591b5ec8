#include "checks/analysis/errorchecks/FrameworkChecks.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/platform/Frameworks.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

bool isOutOfSight(StringRef Name, const CheckContext &Context,
                  const UnitContext &Unit) {
  return !Unit.PP.getIdentifierInfo(Name)->hadMacroDefinition() &&
         llvm::all_of(
             lookUp(Name, Context.Function),
             [](const NamedDecl *Found) { return Found->isImplicit(); });
}

/// Whether the unit has a definition of \p Name that the table does not
/// describe.
static bool isDefinedOtherwise(StringRef Name, const CheckContext &Context,
                               const UnitContext &Unit) {
  const MacroInfo *Macro =
      Unit.macroAt(*Unit.PP.getIdentifierInfo(Name), Context.Loc);
  if (Macro)
    return !isPrebuiltFrameworkHeader(
        Unit.SM.getFilename(Macro->getDefinitionLoc()));
  return !isOutOfSight(Name, Context, Unit);
}

const llvm::StringMap<unsigned> &
FrameworkChecks::usesIn(const SourceText &File) {
  llvm::StringMap<unsigned> &Uses = UsesByFile[&File];
  if (!Uses.empty())
    return Uses;
  for (const Framework &Known : knownFrameworks())
    for (const FrameworkCheck &Row : Known.Checks)
      Uses[Row.Name] = 0;
  for (const Lexeme &Token : File.tokensIn({0, unsigned(File.Text.size())}))
    if (auto Entry = Uses.find(File.textOf(Token)); Entry != Uses.end())
      ++Entry->second;
  return Uses;
}

static ErrorCheck checkOf(const FrameworkCheck &Row, CheckForm Form) {
  using enum FrameworkCheck::Response;
  ErrorCheck Check{
      .Form = std::move(Form),
      .Behavior = {.Form = Row.IsBlock ? StatementShape::Block
                                       : StatementShape::Statement,
                   .OnFailure = {Row.OnFailure == Exits,
                                 Row.OnFailure == Throws,
                                 Row.OnFailure == Returns},
                   .Logs = true,
                   .ClearsLastError = Row.OnFailure == LogsAndClears ||
                                      Row.Takes != FrameworkCheck::Call,
                   .ActsOnFailure = true},
      .AcceptsCommas = false,
      .Origin = ErrorCheck::Table};
  if (Row.OnFailure == Returns)
    Check.Behavior.Returns.emplace_back();
  if (!Row.Variable.empty())
    Check.Behavior.ShadowedNames.insert(Row.Variable);
  return Check;
}

std::optional<ErrorCheck>
FrameworkChecks::describe(const CheckForm &Form,
                          const CheckContext &Context) const {
  const FrameworkCheck *Row = findFrameworkCheck(Form.Name);
  if (!Row || Row->Takes == FrameworkCheck::OtherLaunch ||
      Context.IsForLaunch == (Row->Takes == FrameworkCheck::Call) ||
      isDefinedOtherwise(Form.Name, Context, Unit))
    return std::nullopt;
  return checkOf(*Row, Form);
}

bool includesFramework(const UnitContext &Unit, const Framework &Known) {
  return llvm::any_of(Unit.Parse.Includes, [&](const IncludedHeader &Header) {
    return Known.hasHeader(Header.Name);
  });
}

bool isCheckedByThrowingFramework(const StatusCall &Call,
                                  const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  std::string Name;
  const auto *Outer =
      dyn_cast_or_null<Expr>(Body.parents().getParentIgnoreParenImpCasts(
          const_cast<Expr *>(Call.Call)));
  if (auto Macros = macrosReceiving(Call.Call->getEndLoc(), Unit.AST);
      !Macros.empty())
    Name = Macros.back().Macro;
  else if (Outer && isa<CallExpr, RecoveryExpr>(Outer))
    Name = Lexer::getSourceText(CharSourceRange::getTokenRange(
                                    Unit.SM.getFileLoc(Outer->getBeginLoc())),
                                Unit.SM, Unit.AST.getLangOpts());
  const FrameworkCheck *Row = Name.empty() ? nullptr : findFrameworkCheck(Name);
  return Row && Row->OnFailure == FrameworkCheck::Throws &&
         includesFramework(Unit, *frameworkOfCheck(Name)) &&
         !isDefinedOtherwise(Name,
                             {Unit.SM.getFileLoc(Call.Call->getBeginLoc()),
                              Body.Function, *Call.Lib},
                             Unit);
}

static void addChecksOf(const Framework &Known, ArrayRef<StringRef> Included,
                        const llvm::StringMap<unsigned> &Uses,
                        const CheckContext &Context, const UnitContext &Unit,
                        std::vector<ErrorCheck> &To) {
  auto IsUsed = [&](const FrameworkCheck &Row) {
    return Uses.at(Row.Name) > 0;
  };
  bool IsInUse = llvm::any_of(
      Included, [&](StringRef Name) { return Known.hasHeader(Name); });
  for (const FrameworkCheck &Row : Known.Checks) {
    if (Context.IsForLaunch == (Row.Takes == FrameworkCheck::Call) ||
        !llvm::is_contained(llvm::split(Row.Libraries, ' '), Context.Lib.Key) ||
        Row.OnFailure == FrameworkCheck::Returns ||
        (!IsInUse && !IsUsed(Row) && !Known.IsPrebuilt) ||
        isDefinedOtherwise(Row.Name, Context, Unit))
      continue;
    bool IsVisible =
        llvm::any_of(
            Included,
            [&](StringRef Name) { return Known.provides(Name, Row.Header); }) ||
        llvm::any_of(Known.Checks, [&](const FrameworkCheck &Other) {
          return IsUsed(Other) && Known.provides(Other.Header, Row.Header);
        });
    // Without its usual header, a familiar name may be anything of the
    // project's.
    if (!Known.IsPrebuilt && (!IsVisible || !IsInUse))
      continue;
    ErrorCheck &Check = To.emplace_back(checkOf(
        Row, CheckForm::ofName(Row.Name, Context.IsForLaunch,
                               Row.Takes == FrameworkCheck::LaunchWithMessage
                                   ? MessagePlace::Last
                                   : MessagePlace::None)));
    Check.Uses = Uses.at(Row.Name);
    Check.IsForeign = !IsInUse && !IsUsed(Row);
    if (!IsVisible)
      Check.NeedsHeader = ("<" + Row.Header + ">").str();
  }
}

std::vector<ErrorCheck> FrameworkChecks::at(const CheckContext &Context) {
  std::vector<StringRef> Included;
  for (const IncludedHeader &Header : Unit.Parse.Includes)
    if (Unit.SM.isBeforeInTranslationUnit(Header.Where, Context.Loc))
      Included.emplace_back(Header.Name);
  const llvm::StringMap<unsigned> &Uses =
      usesIn(Unit.textOf(Unit.SM.getFileID(Context.Loc)));
  std::vector<ErrorCheck> Checks;
  for (const Framework &Known : knownFrameworks())
    if (!Known.Checks.empty() &&
        (!Known.IsPrebuilt || Unit.AST.getLangOpts().CPlusPlus))
      addChecksOf(Known, Included, Uses, Context, Unit, Checks);
  return Checks;
}

} // namespace cutidy
