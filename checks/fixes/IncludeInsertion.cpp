#include "checks/fixes/IncludeInsertion.h"
#include "checks/platform/Platform.h"
#include "llvm/ADT/STLExtras.h"
#include <tuple>

using namespace llvm;

namespace cutidy {

using ConditionList = SmallVector<IfCondition, 2>;

static ConditionList sharedConditions(const SourceText &File,
                                      ArrayRef<unsigned> Uses) {
  ConditionList Shared = File.directives().conditionsAt(Uses.front());
  for (unsigned Use : Uses.drop_front()) {
    ConditionList Conditions = File.directives().conditionsAt(Use);
    erase_if(Shared, [&](const IfCondition &Condition) {
      return !is_contained(Conditions, Condition);
    });
  }
  return Shared;
}

/// Returns the directive after which the include fits best, or null if none
/// will do.
static const Directive *anchorFor(const SourceText &File,
                                  ArrayRef<unsigned> Uses) {
  ConditionList Shared = sharedConditions(File, Uses);
  const Directive *Best = nullptr;
  std::tuple<size_t, bool, int64_t> BestRank;
  for (const Directive &Line : File.directives().in({0, *min_element(Uses)})) {
    if (!File.isAtFileScope(Line))
      continue;
    ConditionList Conditions = File.directives().conditionsAt(Line.End);
    if (!all_of(Conditions, [&](const IfCondition &Condition) {
          return is_contained(Shared, Condition);
        }))
      continue;
    // An include goes below the first code only in order to be under an #if.
    if (Line.CodeBefore > 0 && Conditions.empty())
      continue;
    std::tuple Rank(Conditions.size(), Line.Name == "include",
                    -int64_t(Line.CodeBefore));
    if (!Best || Rank >= BestRank)
      std::tie(Best, BestRank) = std::pair(&Line, Rank);
  }
  return Best;
}

static bool isBlankLine(const SourceText &File, unsigned Start) {
  return File.Text.slice(Start, File.nextLine(Start)).trim().empty();
}

/// Returns the start of the line after the file's opening comments. A comment
/// directly above the first declaration belongs to that declaration, unless it
/// is a licence.
static unsigned afterHeading(const SourceText &File) {
  unsigned End = File.codeFrom(0).Begin;
  if (ArrayRef<Directive> Before = File.directives().in({0, End});
      !Before.empty())
    End = Before.front().Begin;
  unsigned After = File.lineStart(0);
  bool IsLicence = false;
  for (const Lexeme &Comment : File.tokensIn({0, End})) {
    StringRef Text = File.textOf(Comment);
    if (Text.contains("NOLINTNEXTLINE"))
      break;
    for (StringRef Word : {"copyright", "licens", "licenc"})
      IsLicence |= Text.contains_insensitive(Word);
    std::optional<unsigned> Next = File.nextLineAfterComments(Comment.End);
    if (!Next || *Next > End)
      break;
    bool EndsBlock = isBlankLine(File, *Next);
    if (IsLicence || EndsBlock)
      After = *Next;
    IsLicence &= !EndsBlock && Text.starts_with("//");
  }
  return After;
}

/// Returns an #ifdef that all uses are under and \p Offset is not, to put
/// around the include. Returns "" if there is none, or if it could have another
/// value at \p Offset.
static std::string missingGuard(const SourceText &File, ArrayRef<unsigned> Uses,
                                unsigned Offset) {
  if (File.macroChangesBefore(Offset) !=
      File.macroChangesBefore(*max_element(Uses)))
    return "";
  ConditionList Conditions = File.directives().conditionsAt(Offset);
  auto Shared = sharedConditions(File, Uses);
  for (const IfCondition &Condition : reverse(Shared)) {
    auto Test = Condition.asDefinedTest();
    if (Test && !is_contained(Conditions, Condition) &&
        none_of(platforms(), [&](const Platform *Gpu) {
          return Test->Macro == Gpu->Language.DeviceMacro;
        }))
      return (Test->IsNegated ? "#ifndef " : "#ifdef ") + Test->Macro.str();
  }
  return "";
}

Edit includeFor(const SourceText &File, ArrayRef<unsigned> Uses,
                StringRef Spelling) {
  const Directive *Anchor = anchorFor(File, Uses);
  unsigned Offset = Anchor ? File.nextLine(Anchor->End) : afterHeading(File);
  std::string LineEnd = File.lineEndAt(Anchor ? Anchor->End : Offset).str();
  bool FollowsInclude = Anchor && Anchor->Name == "include";
  StringRef Hash = "#";
  if (FollowsInclude && File.startsLine(Anchor->Begin))
    Hash = File.textOf({File.lineStart(Anchor->Begin),
                        unsigned(Anchor->Name.data() - File.Text.data())});
  std::string Line = (Hash + "include " + Spelling + LineEnd).str();
  if (std::string Guard = missingGuard(File, Uses, Offset); !Guard.empty())
    Line = Guard + LineEnd + Line + "#endif" + LineEnd;
  if (FollowsInclude)
    return {Offset, 0, Line};

  bool OpensBranch = Anchor && (Anchor->Kind == Directive::If ||
                                Anchor->Kind == Directive::Else);
  if (Offset != File.lineStart(0) && !OpensBranch)
    Line.insert(0, LineEnd);
  if (!isBlankLine(File, Offset))
    Line += LineEnd;
  return {Offset, 0, Line};
}

bool isIncludeSpelling(StringRef Header) {
  return Header.size() > 2 &&
         ((Header.starts_with("<") && Header.ends_with(">")) ||
          (Header.starts_with("\"") && Header.ends_with("\"")));
}

} // namespace cutidy
