#include "tool/baseline/Pairing.h"
#include "checks/source/RawTokens.h"
#include "tool/baseline/FindingIdentity.h"
#include "tool/support/SourceFile.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <array>
#include <list>
#include <map>

using llvm::StringRef;

namespace cutidy {
namespace {

/// The sources of one revision.
struct Snapshot {
  SourceFiles Files;
  llvm::StringMap<std::vector<StringRef>> Words;
  llvm::StringMap<std::string> Tokens;

  /// Whether the file contains the unqualified name of \p Function.
  bool mentions(StringRef Path, StringRef Function) {
    auto [Entry, IsNew] = Words.try_emplace(Path);
    if (IsNew)
      Entry->second = wordsIn(Files.get(Path).text());
    return llvm::all_of(wordsIn(unqualified(Function)), [&](StringRef Word) {
      return llvm::binary_search(Entry->second, Word);
    });
  }

  /// Whether the file contains \p Code, which has no spaces or comments.
  bool holds(StringRef Path, StringRef Code) {
    auto [Entry, IsNew] = Tokens.try_emplace(Path);
    if (IsNew)
      Entry->second = joinedTokens(Files.get(Path).text());
    return StringRef(Entry->second).contains(Code);
  }
};

/// A finding of one revision, with what is needed to match it in the other.
struct MatchCandidate {
  FindingIdentity Id;
  /// The kernel, if the finding is about a launch.
  std::string Kernel;
  /// The body of its function, or else the whole file.
  StringRef Body;
  /// The nearest non-blank lines, which tell identical calls apart.
  std::string Above;
  std::string Below;
  /// Whether the other revision lacks the file, or the function in that file.
  bool FileIsMissing = false;
  bool FunctionIsMissing = false;
  /// Whether no function there has its name and its parameters.
  bool OverloadIsMissing = false;
  /// Whether it is a launch that is not written like this there.
  bool LaunchIsMissing = false;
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
  StringRef Path = Found.Where.File;
  return {.Id = identityOf(Found, Root),
          .Kernel = Found.IsLaunch ? Found.Callee : "",
          .Body = Found.BodyLength
                      ? File.text().substr(Found.BodyOffset, Found.BodyLength)
                      : File.text(),
          .Above = nearestText(File, Found.Where.Line - 1, -1),
          .Below = nearestText(File, Last + 1, +1),
          .FileIsMissing = FileIsMissing,
          .FunctionIsMissing =
              FileIsMissing || !OtherSources.mentions(Path, Found.Function),
          .OverloadIsMissing =
              !Found.Overload.empty() &&
              (FileIsMissing ||
               !OtherSources.holds(Path, unqualified(Found.Function).str() +
                                             Found.Overload)),
          .LaunchIsMissing =
              Found.IsLaunch &&
              (FileIsMissing || !OtherSources.holds(Path, Found.Code))};
}

/// Whether each body has at least half of its words in common with the other.
bool areAlike(StringRef OldBody, StringRef NewBody) {
  if (OldBody == NewBody)
    return true;
  std::vector<StringRef> Old = wordsIn(OldBody), New = wordsIn(NewBody), Common;
  std::ranges::set_intersection(Old, New, std::back_inserter(Common));
  return 2 * Common.size() >= std::max(Old.size(), New.size());
}

/// Whether the two may be in one overload. That is so if only its parameters
/// were edited, and then neither list is in the other revision.
bool mayShareOverload(const MatchCandidate &Old, const MatchCandidate &New) {
  return Old.Id.Overload == New.Id.Overload || Old.Id.Overload.empty() ||
         New.Id.Overload.empty() ||
         (Old.OverloadIsMissing && New.OverloadIsMissing);
}

/// What two findings must have in common besides their check and code.
enum MatchCriterion : unsigned {
  SameFile = 1,
  SameFunction = 2,
  SameAbove = 4,
  SameBelow = 8,
  /// These require each finding's file, function or launch to be missing from
  /// the other revision. The last asks for the same kernel and not the same
  /// code.
  FileMoved = 16,
  FunctionMoved = 32,
  LaunchEdited = 64,
};

/// Pairs, in source order, the unpaired findings that meet all of \p Criteria.
void pairMatching(std::vector<MatchCandidate> &Old,
                  std::vector<MatchCandidate> &New, unsigned Criteria) {
  auto IsEligible = [&](const MatchCandidate &Candidate) {
    return !Candidate.IsPaired &&
           (Candidate.FileIsMissing || !(Criteria & FileMoved)) &&
           (Candidate.FunctionIsMissing || !(Criteria & FunctionMoved)) &&
           (Candidate.LaunchIsMissing || !(Criteria & LaunchEdited));
  };
  auto KeyOf = [&](const MatchCandidate &Candidate) {
    auto IfRequired = [&](MatchCriterion Criterion, StringRef Text) {
      return Criteria & Criterion ? Text : "";
    };
    return std::array<StringRef, 6>{
        Candidate.Id.Check,
        Criteria & LaunchEdited ? Candidate.Kernel : Candidate.Id.Code,
        IfRequired(SameFile, Candidate.Id.File),
        IfRequired(SameFunction, Candidate.Id.Function),
        IfRequired(SameAbove, Candidate.Above),
        IfRequired(SameBelow, Candidate.Below)};
  };
  std::map<std::array<StringRef, 6>, std::list<MatchCandidate *>> UnpairedOld;
  for (MatchCandidate &OldCandidate : llvm::make_filter_range(Old, IsEligible))
    UnpairedOld[KeyOf(OldCandidate)].push_back(&OldCandidate);
  bool IsInPlace = (Criteria & SameFile) && (Criteria & SameFunction);
  for (MatchCandidate &NewCandidate :
       llvm::make_filter_range(New, IsEligible)) {
    std::list<MatchCandidate *> &Partners = UnpairedOld[KeyOf(NewCandidate)];
    // Unrelated functions often hold the same call, so one that has moved or
    // has a new name must also look as it did.
    auto Partner = llvm::find_if(Partners, [&](const MatchCandidate *Other) {
      return mayShareOverload(*Other, NewCandidate) &&
             (IsInPlace || areAlike(Other->Body, NewCandidate.Body));
    });
    if (Partner == Partners.end())
      continue;
    (*Partner)->IsPaired = NewCandidate.IsPaired = true;
    Partners.erase(Partner);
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
  for (unsigned Edit : std::array<unsigned, 2>{0, LaunchEdited})
    for (unsigned Scope :
         {SameFile | SameFunction, SameFunction | FileMoved,
          SameFunction | FunctionMoved, SameFile | FunctionMoved})
      for (unsigned Context : std::array<unsigned, 4>{SameAbove | SameBelow,
                                                      SameAbove, SameBelow, 0})
        pairMatching(Old, New, Edit | Scope | Context);
  // A function that has moved may still be called from its old file, and then
  // does not count as missing there.
  pairMatching(Old, New, SameFunction | SameAbove | SameBelow);

  llvm::BitVector IsPaired;
  for (const MatchCandidate &Candidate : New)
    IsPaired.push_back(Candidate.IsPaired);
  return IsPaired;
}

} // namespace cutidy
