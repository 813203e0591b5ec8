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
    ConditionList Own = File.directives().conditionsAt(Use);
    erase_if(Shared,
             [&](const IfCondition &One) { return !is_contained(Own, One); });
  }
  return Shared;
}

/// The directive after which the include fits best; null if none will do.
static const Directive *anchorFor(const SourceText &File,
                                  ArrayRef<unsigned> Uses) {
  ConditionList Shared = sharedConditions(File, Uses);
  const Directive *Best = nullptr;
  std::tuple<size_t, bool, int64_t> BestRank;
  for (const Directive &Next : File.directives().in({0, *min_element(Uses)})) {
    if (!File.isAtFileScope(Next))
      continue;
    ConditionList Own = File.directives().conditionsAt(Next.End);
    if (!all_of(Own, [&](const IfCondition &One) {
          return is_contained(Shared, One);
        }))
      continue;
    // Below the first code, only a condition is a reason to go there.
    if (Next.CodeBefore > 0 && Own.empty())
      continue;
    std::tuple Rank(Own.size(), Next.Name == "include",
                    -int64_t(Next.CodeBefore));
    if (!Best || Rank >= BestRank)
      std::tie(Best, BestRank) = std::pair(&Next, Rank);
  }
  return Best;
}

static bool isBlankLine(const SourceText &File, unsigned Start) {
  return File.Text.slice(Start, File.nextLine(Start)).trim().empty();
}

/// The line after the comments that are about the file. One that touches the
/// first declaration is about that, unless it is a licence.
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

/// The #ifdef that all uses are under and \p Offset is not, if it would mean
/// the same there; else empty.
static std::string missingGuard(const SourceText &File, ArrayRef<unsigned> Uses,
                                unsigned Offset) {
  if (File.macroChangesBefore(Offset) !=
      File.macroChangesBefore(*max_element(Uses)))
    return "";
  ConditionList Own = File.directives().conditionsAt(Offset);
  auto Shared = sharedConditions(File, Uses);
  for (const IfCondition &Condition : reverse(Shared)) {
    auto Test = Condition.asDefinedTest();
    if (Test && !is_contained(Own, Condition) &&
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
