#include "checks/analysis/errorchecks/FrameworkChecks.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/platform/Frameworks.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

/// Whether the unit has a definition of \p Name that the table does not
/// describe.
static bool isDefinedOtherwise(StringRef Name, const CheckContext &Context,
                               const UnitContext &Unit) {
  const MacroInfo *Macro =
      Unit.PP
          .getMacroDefinitionAtLoc(Unit.PP.getIdentifierInfo(Name), Context.Loc)
          .getMacroInfo();
  if (Macro)
    return !isPrebuiltFrameworkHeader(
        Unit.SM.getFilename(Macro->getDefinitionLoc()));
  return llvm::any_of(
      lookUp(Name, Context.Function),
      [](const NamedDecl *Found) { return !Found->isImplicit(); });
}

/// Counts how often the file spells each of the frameworks' checks, and the
/// function that returns the last error.
static llvm::StringMap<unsigned> usesIn(const SourceText &File,
                                        const Platform &Gpu) {
  llvm::StringMap<unsigned> Uses = {{Gpu.GetLastError, 0}};
  for (const Framework &Known : knownFrameworks())
    for (const FrameworkCheck &Row : Known.Checks)
      Uses[Row.Name] = 0;
  for (const Lexeme &Token : File.tokensIn({0, unsigned(File.Text.size())}))
    if (auto Entry = Uses.find(File.textOf(Token)); Entry != Uses.end())
      ++Entry->second;
  return Uses;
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
        (!IsInUse && !IsUsed(Row)) ||
        isDefinedOtherwise(Row.Name, Context, Unit))
      continue;
    // A file that checks its launches with CHECK(cudaGetLastError()) keeps to
    // that.
    if (Context.IsForLaunch && !IsUsed(Row) && Uses.at(Unit.Gpu.GetLastError) &&
        llvm::any_of(Known.Checks, [&](const FrameworkCheck &Other) {
          return Other.Takes == FrameworkCheck::Call && IsUsed(Other);
        }))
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
    ErrorCheck &Check = To.emplace_back(ErrorCheck{
        .Name = Row.Name.str(),
        .Behavior = {.Form = Row.IsBlock ? StatementShape::Block
                                         : StatementShape::Statement,
                     .Stops = Row.OnFailure != FrameworkCheck::Logs,
                     .ActsOnFailure = true},
        .HasMessage = Row.Takes == FrameworkCheck::LaunchWithMessage,
        .AcceptsCommas = false,
        .Uses = Uses.at(Row.Name),
        .IsFrameworks = true,
        .NeedsHeader = IsVisible ? "" : ("<" + Row.Header + ">").str()});
    if (!Row.Variable.empty())
      Check.Behavior.ShadowedNames.insert(Row.Variable);
  }
}

std::vector<ErrorCheck> frameworkChecksAt(const CheckContext &Context,
                                          const UnitContext &Unit) {
  std::vector<StringRef> Included;
  for (const IncludedHeader &Header : Unit.Parse.Includes)
    if (Unit.SM.isBeforeInTranslationUnit(Header.Where, Context.Loc))
      Included.emplace_back(Header.Name);
  llvm::StringMap<unsigned> Uses =
      usesIn(Unit.textOf(Unit.SM.getFileID(Context.Loc)), Unit.Gpu);
  std::vector<ErrorCheck> Checks;
  for (const Framework &Known : knownFrameworks())
    if (!Known.Checks.empty() &&
        (!Known.IsPrebuilt || Unit.AST.getLangOpts().CPlusPlus))
      addChecksOf(Known, Included, Uses, Context, Unit, Checks);
  return Checks;
}

} // namespace cutidy
