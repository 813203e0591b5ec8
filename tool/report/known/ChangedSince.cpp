#include "tool/report/known/ChangedSince.h"
#include "tool/compile/Input.h"
#include "tool/compile/tree/SourceTree.h"
#include "tool/report/SourceFile.h"
#include "tool/report/Terminal.h"
#include "tool/report/known/Changes.h"
#include "tool/report/known/Identity.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

namespace path = llvm::sys::path;
using llvm::StringRef;

namespace cutidy {
namespace {

llvm::StringSet<> filesRead(const Plan &Work, const Outcome &Run) {
  llvm::StringSet<> Files;
  for (const Unit &Input : llvm::concat<const Unit>(Work.Units, Work.Others))
    Files.insert(Input.File);
  for (const AnalysedUnit &Done : Run.Units)
    for (const InputFile &Input : Done.Result.Inputs)
      Files.insert(Input.Path);
  return Files;
}

/// A unit for a file that is gone. If it has moved, it has kept its flags.
Unit revive(StringRef File, const Plan &Work, const Changes &Since) {
  auto Heir = llvm::find_if(Work.Units, [&](const Unit &Other) {
    return Other.Flags == Unit::Origin::Database &&
           Since.Added.contains(Other.File) &&
           path::filename(Other.File) == path::filename(File);
  });
  Unit Made = Heir == Work.Units.end()
                  ? Work.Improvise(File, Since.Before.lookup(File))
                  : *Heir;
  Made.File = Made.Arguments.back() = File;
  if (!llvm::sys::fs::is_directory(Made.Directory))
    Made.Directory = Work.Root;
  // The folders of its headers may have gone with it.
  std::set<StringRef> Folders;
  for (const std::string &Gone : Since.Removed)
    if (kindOfFile(Gone) != FileKind::Source)
      Folders.insert(path::parent_path(Gone));
  for (StringRef Folder : Folders)
    Made.Arguments.insert(Made.Arguments.begin() + 1,
                          ("-idirafter" + Folder).str());
  return Made;
}

/// A finding with the lines around it, which tell identical calls apart.
struct Sighting {
  const Finding *Found = nullptr;
  Identity Id;
  std::string Above;
  std::string Below;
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

std::vector<Sighting> sightings(const Outcome &Run, SourceFiles &Files) {
  std::vector<Sighting> Seen;
  for (const Finding &Found : Run.Findings) {
    const SourceFile &File = Files.get(Found.Where.File);
    unsigned Last =
        File.positionOf(File.offsetOf(Found.Where) + Found.Length).Line;
    Seen.push_back({&Found, identityOf(Found, Run.Root),
                    nearestText(File, Found.Where.Line - 1, -1),
                    nearestText(File, Last + 1, +1)});
  }
  return Seen;
}

/// Whether \p Text has the last part of the name \p Function as a word.
bool mentions(StringRef Text, StringRef Function) {
  StringRef Name = Function.substr(Function.rfind(':') + 1);
  for (size_t At = Text.find(Name); At < Text.size();
       At = Text.find(Name, At + 1)) {
    size_t End = At + Name.size();
    if ((At == 0 || !clang::isAsciiIdentifierContinue(Text[At - 1])) &&
        (End == Text.size() || !clang::isAsciiIdentifierContinue(Text[End])))
      return true;
  }
  return false;
}

/// Pairs each earlier finding with at most one of today's, surest pairs first.
class Comparison {
public:
  Comparison(const Outcome &Earlier, const Outcome &Run, const Changes &Since)
      : Since(Since) {
    for (const auto &[Path, Text] : Since.Before)
      OldFiles.set(Path, Text);
    Old = sightings(Earlier, OldFiles);
    New = sightings(Run, NewFiles);
    llvm::erase_if(Old, [&](const Sighting &Seen) {
      return Since.Added.contains(Seen.Found->Where.File);
    });
  }

  llvm::BitVector known() {
    for (auto Relation :
         {&Comparison::isInPlace, &Comparison::isInMovedFile,
          &Comparison::isInMovedFunction, &Comparison::isInRenamedFunction})
      for (int Neighbours : {2, 1, 0})
        pairOff(Relation, Neighbours);
    // A function that has moved may still be called where it was.
    pairOff(&Comparison::isInNamesake, 2);
    llvm::BitVector Known;
    for (const Sighting &Seen : New)
      Known.push_back(Seen.IsPaired);
    return Known;
  }

private:
  using Relation = bool (Comparison::*)(const Finding &, const Finding &);

  bool isInPlace(const Finding &Then, const Finding &Now) {
    return Then.Function == Now.Function && Then.Where.File == Now.Where.File;
  }
  bool isInMovedFile(const Finding &Then, const Finding &Now) {
    return Then.Function == Now.Function &&
           Since.Removed.contains(Then.Where.File) &&
           Since.Added.contains(Now.Where.File);
  }
  bool isInMovedFunction(const Finding &Then, const Finding &Now) {
    return Then.Function == Now.Function && hasLeft(Then) && hasArrived(Now);
  }
  bool isInRenamedFunction(const Finding &Then, const Finding &Now) {
    return Then.Where.File == Now.Where.File && hasLeft(Then) &&
           hasArrived(Now);
  }
  bool isInNamesake(const Finding &Then, const Finding &Now) {
    return Then.Function == Now.Function;
  }
  bool hasLeft(const Finding &Then) {
    return !mentions(NewFiles.get(Then.Where.File).text(), Then.Function);
  }
  bool hasArrived(const Finding &Now) {
    return Since.Added.contains(Now.Where.File) ||
           !mentions(OldFiles.get(Now.Where.File).text(), Now.Function);
  }

  /// Pairs those that have at least \p Neighbours lines around them in common.
  void pairOff(Relation Holds, int Neighbours) {
    std::map<std::pair<StringRef, StringRef>, std::vector<Sighting *>> Waiting;
    for (Sighting &Then : Old)
      if (!Then.IsPaired)
        Waiting[{Then.Id.Check, Then.Id.Code}].push_back(&Then);
    for (Sighting &Now : New) {
      if (Now.IsPaired)
        continue;
      for (Sighting *Then : Waiting[{Now.Id.Check, Now.Id.Code}])
        if (!Then->IsPaired &&
            (Then->Above == Now.Above) + (Then->Below == Now.Below) >=
                Neighbours &&
            (this->*Holds)(*Then->Found, *Now.Found)) {
          Then->IsPaired = Now.IsPaired = true;
          break;
        }
    }
  }

  const Changes &Since;
  SourceFiles OldFiles;
  SourceFiles NewFiles;
  std::vector<Sighting> Old;
  std::vector<Sighting> New;
};

} // namespace

llvm::Expected<llvm::BitVector> findingsKnownAt(const Repository &Git,
                                                StringRef Commit,
                                                Engine &Project, Outcome &Run) {
  if (Run.Findings.empty())
    return llvm::BitVector();
  const Plan &Work = Project.plan();
  llvm::Expected<Changes> Since =
      changesSince(Git, Commit, filesRead(Work, Run));
  if (!Since)
    return Since.takeError();

  // An empty unit is as good as none.
  Overlay Then = Since->Before;
  for (const Unit &Input : llvm::concat<const Unit>(Work.Units, Work.Others))
    if (Since->Added.contains(Input.File))
      Then[Input.File] = "";
  if (Then.empty())
    return Comparison(Run, Run, *Since).known();
  // Code may have moved here from the files that today's run is not about.
  std::vector<Unit> Origins;
  for (const std::string &File : Since->Removed)
    if (kindOfFile(File) == FileKind::Source && isWithin(File, Work.Root))
      Origins.push_back(revive(File, Work, *Since));
  for (const Unit &Input : Work.Others)
    if (Since->Before.contains(Input.File))
      Origins.push_back(Input);

  llvm::Expected<Outcome> Earlier = Project.run(Then, Origins);
  if (!Earlier)
    return Earlier.takeError();
  for (const FailedUnit &Failed : Earlier->Failures)
    Run.Remarks.push_back("the earlier text of " + displayPath(Failed.File) +
                          " was not analysed (" + Failed.Reason +
                          "), so its findings count as new");
  return Comparison(*Earlier, Run, *Since).known();
}

} // namespace cutidy
