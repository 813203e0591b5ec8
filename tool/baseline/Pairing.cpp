#include "tool/baseline/Pairing.h"
#include "tool/baseline/FindingIdentity.h"
#include "tool/support/SourceFile.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <map>

using llvm::StringRef;

namespace cutidy {
namespace {

/// Removes the next identifier or number from \p Text, and returns it.
StringRef takeIdentifier(StringRef &Text) {
  auto IsIdentifierChar = [](char Char) {
    return clang::isAsciiIdentifierContinue(Char);
  };
  Text = Text.drop_until(IsIdentifierChar);
  StringRef Identifier = Text.take_while(IsIdentifierChar);
  Text = Text.drop_front(Identifier.size());
  return Identifier;
}

/// The sources of one revision.
struct Snapshot {
  SourceFiles Files;
  llvm::StringMap<llvm::DenseSet<StringRef>> Identifiers;

  /// Whether the file contains the unqualified name of \p Function.
  bool mentions(StringRef Path, StringRef Function) {
    auto [Entry, IsNew] = Identifiers.try_emplace(Path);
    if (IsNew)
      for (StringRef Text = Files.get(Path).text(); !Text.empty();)
        Entry->second.insert(takeIdentifier(Text));
    StringRef Name = Function.substr(Function.rfind(':') + 1);
    return Entry->second.contains(takeIdentifier(Name));
  }
};

/// A finding of one revision, with what is needed to match it in the other.
struct MatchCandidate {
  FindingIdentity Id;
  /// The nearest non-blank lines, which tell identical calls apart.
  std::string Above;
  std::string Below;
  /// Whether the other revision lacks the file, or the function in that file.
  bool FileIsMissing = false;
  bool FunctionIsMissing = false;
  bool IsPaired = false;
};

/// Returns the first non-blank line from \p Line on, in the direction \p Step,
/// without its white space.
std::string nearestText(const SourceFile &File, unsigned Line, int Step) {
  std::string Text;
  for (; Text.empty() && Line >= 1 && Line <= File.lineCount(); Line += Step)
    llvm::copy_if(File.line(Line), std::back_inserter(Text),
                  [](char Char) { return !clang::isWhitespace(Char); });
  return Text;
}

MatchCandidate makeCandidate(const Finding &Found, StringRef Root,
                             Snapshot &Sources, Snapshot &OtherSources,
                             bool FileIsMissing) {
  const SourceFile &File = Sources.Files.get(Found.Where.File);
  unsigned Last =
      File.positionOf(File.offsetOf(Found.Where) + Found.Length).Line;
  return {identityOf(Found, Root), nearestText(File, Found.Where.Line - 1, -1),
          nearestText(File, Last + 1, +1), FileIsMissing,
          FileIsMissing ||
              !OtherSources.mentions(Found.Where.File, Found.Function)};
}

/// What two findings must have in common besides their check and code.
enum MatchCriterion : unsigned {
  SameFile = 1,
  SameFunction = 2,
  SameAbove = 4,
  SameBelow = 8,
  /// These require each finding's file or function to be missing from the other
  /// revision.
  FileMoved = 16,
  FunctionMoved = 32,
};

/// Pairs, in source order, the unpaired findings that meet all of \p Criteria.
void pairMatching(std::vector<MatchCandidate> &Old,
                  std::vector<MatchCandidate> &New, unsigned Criteria) {
  auto IsEligible = [&](const MatchCandidate &Candidate) {
    return !Candidate.IsPaired &&
           (Candidate.FileIsMissing || !(Criteria & FileMoved)) &&
           (Candidate.FunctionIsMissing || !(Criteria & FunctionMoved));
  };
  auto KeyOf = [&](const MatchCandidate &Candidate) {
    auto IfRequired = [&](MatchCriterion Criterion, StringRef Text) {
      return Criteria & Criterion ? Text : "";
    };
    return std::array<StringRef, 6>{
        Candidate.Id.Check,
        Candidate.Id.Code,
        IfRequired(SameFile, Candidate.Id.File),
        IfRequired(SameFunction, Candidate.Id.Function),
        IfRequired(SameAbove, Candidate.Above),
        IfRequired(SameBelow, Candidate.Below)};
  };
  std::map<std::array<StringRef, 6>, std::vector<MatchCandidate *>> UnpairedOld;
  for (MatchCandidate &OldCandidate :
       llvm::make_filter_range(llvm::reverse(Old), IsEligible))
    UnpairedOld[KeyOf(OldCandidate)].push_back(&OldCandidate);
  for (MatchCandidate &NewCandidate : llvm::make_filter_range(New, IsEligible))
    if (auto &Partners = UnpairedOld[KeyOf(NewCandidate)]; !Partners.empty()) {
      Partners.back()->IsPaired = NewCandidate.IsPaired = true;
      Partners.pop_back();
    }
}

} // namespace

llvm::BitVector pairFindings(const RunResult &Earlier, const RunResult &Run,
                             const Changes &Since) {
  Snapshot OldSources, NewSources;
  for (const auto &[Path, Text] : Since.Before)
    OldSources.Files.set(Path, Text);
  std::vector<MatchCandidate> Old, New;
  for (const Finding &Found : Earlier.Findings)
    if (!Since.Added.contains(Found.Where.File))
      Old.push_back(makeCandidate(Found, Run.Root, OldSources, NewSources,
                                  Since.Removed.contains(Found.Where.File)));
  New.reserve(Run.Findings.size());
  for (const Finding &Found : Run.Findings)
    New.push_back(makeCandidate(Found, Run.Root, NewSources, OldSources,
                                Since.Added.contains(Found.Where.File)));

  // The most certain matches are made first.
  for (unsigned Scope :
       {SameFile | SameFunction, SameFunction | FileMoved,
        SameFunction | FunctionMoved, SameFile | FunctionMoved})
    for (unsigned Context : std::array<unsigned, 4>{SameAbove | SameBelow,
                                                    SameAbove, SameBelow, 0})
      pairMatching(Old, New, Scope | Context);
  // A function that has moved may still be called from its old file, and then
  // does not count as missing there.
  pairMatching(Old, New, SameFunction | SameAbove | SameBelow);

  llvm::BitVector IsPaired;
  for (const MatchCandidate &Candidate : New)
    IsPaired.push_back(Candidate.IsPaired);
  return IsPaired;
}

} // namespace cutidy
