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

/// Takes the next identifier or number from \p Text.
StringRef takeWord(StringRef &Text) {
  auto IsInWord = [](char Next) {
    return clang::isAsciiIdentifierContinue(Next);
  };
  Text = Text.drop_until(IsInWord);
  StringRef Word = Text.take_while(IsInWord);
  Text = Text.drop_front(Word.size());
  return Word;
}

/// The sources at one time.
struct Snapshot {
  SourceFiles Files;
  llvm::StringMap<llvm::DenseSet<StringRef>> Words;

  /// Whether the file has the unqualified name of \p Function in it.
  bool mentions(StringRef Path, StringRef Function) {
    auto [Known, IsNew] = Words.try_emplace(Path);
    if (IsNew)
      for (StringRef Text = Files.get(Path).text(); !Text.empty();)
        Known->second.insert(takeWord(Text));
    StringRef Name = Function.substr(Function.rfind(':') + 1);
    return Known->second.contains(takeWord(Name));
  }
};

struct Sighting {
  FindingIdentity Id;
  /// The lines around it, which tell identical calls apart.
  std::string Above;
  std::string Below;
  /// What the other revision lacks: the file, or the function in that file.
  bool FileIsMissing = false;
  bool FunctionIsMissing = false;
  bool IsPaired = false;
};

/// The nearest line with text in it, from \p Line on, without its spaces.
std::string nearestText(const SourceFile &File, unsigned Line, int Step) {
  std::string Text;
  for (; Text.empty() && Line >= 1 && Line <= File.lineCount(); Line += Step)
    llvm::copy_if(File.line(Line), std::back_inserter(Text),
                  [](char Next) { return !clang::isWhitespace(Next); });
  return Text;
}

Sighting sight(const Finding &Found, StringRef Root, Snapshot &Own,
               Snapshot &Other, bool FileIsMissing) {
  const SourceFile &File = Own.Files.get(Found.Where.File);
  unsigned Last =
      File.positionOf(File.offsetOf(Found.Where) + Found.Length).Line;
  return {identityOf(Found, Root), nearestText(File, Found.Where.Line - 1, -1),
          nearestText(File, Last + 1, +1), FileIsMissing,
          FileIsMissing || !Other.mentions(Found.Where.File, Found.Function)};
}

/// What two findings must have in common besides their check and code.
enum Likeness : unsigned {
  SameFile = 1,
  SameFunction = 2,
  SameAbove = 4,
  SameBelow = 8,
  /// The earlier one has gone from its place, and today's is new in its own.
  FileMoved = 16,
  FunctionMoved = 32,
};

void pairOff(std::vector<Sighting> &Old, std::vector<Sighting> &New,
             unsigned Wanted) {
  auto IsFree = [&](const Sighting &Seen) {
    return !Seen.IsPaired && (Seen.FileIsMissing || !(Wanted & FileMoved)) &&
           (Seen.FunctionIsMissing || !(Wanted & FunctionMoved));
  };
  auto KeyOf = [&](const Sighting &Seen) {
    auto If = [&](Likeness Part, StringRef Text) {
      return Wanted & Part ? Text : "";
    };
    return std::array<StringRef, 6>{Seen.Id.Check,
                                    Seen.Id.Code,
                                    If(SameFile, Seen.Id.File),
                                    If(SameFunction, Seen.Id.Function),
                                    If(SameAbove, Seen.Above),
                                    If(SameBelow, Seen.Below)};
  };
  std::map<std::array<StringRef, 6>, std::vector<Sighting *>> Waiting;
  for (Sighting &Then : llvm::make_filter_range(llvm::reverse(Old), IsFree))
    Waiting[KeyOf(Then)].push_back(&Then);
  for (Sighting &Now : llvm::make_filter_range(New, IsFree))
    if (auto &Partners = Waiting[KeyOf(Now)]; !Partners.empty()) {
      Partners.back()->IsPaired = Now.IsPaired = true;
      Partners.pop_back();
    }
}

} // namespace

llvm::BitVector pairFindings(const RunResult &Earlier, const RunResult &Run,
                             const Changes &Since) {
  Snapshot Then, Now;
  for (const auto &[Path, Text] : Since.Before)
    Then.Files.set(Path, Text);
  std::vector<Sighting> Old, New;
  for (const Finding &Found : Earlier.Findings)
    if (!Since.Added.contains(Found.Where.File))
      Old.push_back(sight(Found, Run.Root, Then, Now,
                          Since.Removed.contains(Found.Where.File)));
  New.reserve(Run.Findings.size());
  for (const Finding &Found : Run.Findings)
    New.push_back(sight(Found, Run.Root, Now, Then,
                        Since.Added.contains(Found.Where.File)));

  // The surest pairs come first.
  for (unsigned Place :
       {SameFile | SameFunction, SameFunction | FileMoved,
        SameFunction | FunctionMoved, SameFile | FunctionMoved})
    for (unsigned Around : std::array<unsigned, 4>{SameAbove | SameBelow,
                                                   SameAbove, SameBelow, 0})
      pairOff(Old, New, Place | Around);
  // A function that has moved may still be called where it was.
  pairOff(Old, New, SameFunction | SameAbove | SameBelow);

  llvm::BitVector Known;
  for (const Sighting &Seen : New)
    Known.push_back(Seen.IsPaired);
  return Known;
}

} // namespace cutidy
