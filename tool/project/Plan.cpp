#include "tool/project/Plan.h"

#include "tool/project/Database.h"
#include "tool/project/UnitFactory.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>
#include <tuple>

using namespace llvm;

namespace cutidy {
namespace {

/// Decides through which unit each file below the paths is analysed.
class UnitChooser {
public:
  UnitChooser(UnitMaker &Maker, Plan &Result) : Maker(Maker), Result(Result) {}

  Error choose(ArrayRef<std::string> Paths) {
    if (Error Failure = listFiles(Paths))
      return Failure;
    addListedUnits();
    if (Uncovered.empty())
      return Error::success();
    addUnlistedSources();
    addIncludersFromElsewhere();
    addLoneFiles();
    // Better to say that plain code has no findings than that there is none.
    append_range(Result.Units.empty() ? Result.Units : Result.Others, Plain);
    return Error::success();
  }

private:
  Error listFiles(ArrayRef<std::string> Paths) {
    for (const std::string &Path : Paths) {
      Asked.insert(Path);
      if (!sys::fs::is_directory(Path)) {
        Uncovered.insert(Path);
        continue;
      }
      const SourceListing &Listing = Maker.graph().listing(Path);
      if (!Listing.Unreadable.empty())
        return createStringError("cannot read the folder '" +
                                 Listing.Unreadable.front() +
                                 "': check its permissions");
      Uncovered.insert(Listing.Files.begin(), Listing.Files.end());
    }
    return Error::success();
  }

  bool isAskedFor(StringRef Path) const {
    for (; !Path.empty(); Path = sys::path::parent_path(Path))
      if (Asked.contains(Path))
        return true;
    return false;
  }

  /// Leaves the files that \p Includer includes to it, and returns them. A file
  /// that was named is never left to an #if.
  std::vector<std::string> cover(Unit &Includer, const Closure &Whole) {
    std::vector<std::string> Covered;
    for (StringRef File : Whole.Included) {
      bool IsCertain = !Whole.Conditional.contains(File);
      if (isProgram(File) || (!IsCertain && Asked.contains(File)) ||
          !Uncovered.erase(File.str()))
        continue;
      Covered.push_back(File.str());
      if (!IsCertain && Maker.graph().outline(File).Has.HasSites)
        Includer.MayInclude.push_back(File.str());
    }
    return Covered;
  }

  /// A source file that others include is a unit too if it has a `main`.
  bool isProgram(StringRef File) {
    return kindOfFile(File) == FileKind::Source &&
           Maker.graph().outline(File).DefinesMain;
  }

  void addListedUnits() {
    std::vector<const Recipe *> Chosen;
    for (const Recipe &Entry : Maker.listed()) {
      if (isAskedFor(Entry.RealFile) || Uncovered.contains(Entry.RealFile))
        Chosen.push_back(&Entry);
      else
        Result.Others.push_back(Maker.makeUnit(Entry));
    }
    for (const Recipe *Entry : Chosen) {
      Result.Units.push_back(Maker.makeUnit(*Entry));
      Uncovered.erase(Entry->RealFile);
    }
    for (auto [Entry, Made] : zip(Chosen, Result.Units))
      if (!Uncovered.empty())
        cover(Made, Maker.closureOf(*Entry));
  }

  /// The uncovered files, of one kind or of all.
  std::vector<std::pair<Recipe, Closure>>
  includersFirst(std::optional<FileKind> Kind) {
    std::vector<std::pair<Recipe, Closure>> Files;
    for (const std::string &File : Uncovered) {
      if (Kind && kindOfFile(File) != Kind)
        continue;
      Recipe Source = Maker.improvise(File);
      Closure Whole = Maker.closureOf(Source);
      Files.emplace_back(std::move(Source), std::move(Whole));
    }
    // An includer reaches more files than what it includes.
    sort(Files, [](const auto &A, const auto &B) {
      return std::pair(B.second.Included.size(), StringRef(A.first.File)) <
             std::pair(A.second.Included.size(), StringRef(B.first.File));
    });
    return Files;
  }

  void addUnlistedSources() {
    for (auto &[Source, Whole] : includersFirst(FileKind::Source)) {
      if (!Uncovered.erase(Source.RealFile))
        continue;
      bool Matters = Whole.Has.MentionsGpu || Asked.contains(Source.RealFile) ||
                     languageOf(Source.File, Source.Options) == Language::Cuda;
      cover(
          (Matters ? Result.Units : Plain).emplace_back(Maker.makeUnit(Source)),
          Whole);
    }
  }

  /// A header often compiles only after what its includer puts before it.
  void addIncludersFromElsewhere() {
    std::erase_if(Uncovered, [&](const std::string &File) {
      return !Asked.contains(File) &&
             !Maker.graph().outline(File).Has.MentionsGpu &&
             !Maker.graph().closureOf(File, {}).Has.MentionsGpu;
    });
    auto Try = [&](const Recipe &Source) {
      Unit Includer = Maker.makeUnit(Source);
      Includer.Subjects = cover(Includer, Maker.closureOf(Source));
      if (!Includer.Subjects.empty())
        Result.Units.push_back(std::move(Includer));
    };
    // CUDA units go first, as a header may show them more.
    for (bool WantsCuda : {true, false}) {
      for (const Recipe &Entry : Maker.listed())
        if (!Uncovered.empty() && !isAskedFor(Entry.RealFile) &&
            (languageOf(Entry.File, Entry.Options) == Language::Cuda) ==
                WantsCuda)
          Try(Entry);
      if (Uncovered.empty() || !Maker.listed().empty())
        continue;
      for (const std::string &File : Maker.graph().listing(Result.Root).Files)
        if (!Uncovered.empty() && kindOfFile(File) == FileKind::Source &&
            !isAskedFor(File) &&
            (languageOf(File, {}) == Language::Cuda) == WantsCuda)
          Try(Maker.improvise(File));
    }
  }

  void addLoneFiles() {
    for (const auto &[Header, Whole] : includersFirst(std::nullopt)) {
      if (!Uncovered.erase(Header.RealFile))
        continue;
      cover(Result.Units.emplace_back(Maker.makeUnit(Header)), Whole);
    }
  }

  UnitMaker &Maker;
  Plan &Result;
  /// The paths that were given.
  StringSet<> Asked;
  /// The files below them that no unit reaches yet.
  std::set<std::string> Uncovered;
  /// Sources with no sign of GPU code, which can still be callers.
  std::vector<Unit> Plain;
};

/// Looks from the first path up to the root, then in the working directory.
std::string nearestDatabase(StringRef Path, StringRef Root) {
  for (; isWithin(Path, Root); Path = sys::path::parent_path(Path))
    if (std::string Found = findDatabase(Path); !Found.empty())
      return Found;
  std::string Here = realPath(".");
  return isWithin(Root, Here) ? findDatabase(Here) : "";
}

Expected<Database> databaseFor(const PlanRequest &Request,
                               ArrayRef<std::string> Paths, StringRef Root) {
  std::string Path = Request.Database;
  if (Path.empty()) {
    StringRef Common = Paths.front();
    for (const std::string &Other : Paths)
      Common = commonFolder(Common, Other);
    Path = nearestDatabase(isWithin(Common, Root) ? Common : Root, Root);
  }
  if (Path.empty())
    return Database();
  auto Loaded = loadDatabase(Path);
  if (!Loaded || !Loaded->Entries.empty())
    return Loaded;
  std::string Fault =
      "the compile database '" + Loaded->Path + "' " + Loaded->WhyEmpty;
  if (!Request.Database.empty())
    return createStringError(Fault);
  return Database{.Remarks = {"flags were guessed, as " + Fault}};
}

void addSurroundings(StringRef Folder, UnitMaker &Maker, Plan &Result) {
  for (const std::string &File : Maker.graph().listing(Folder).Files)
    if (kindOfFile(File) == FileKind::Source &&
        none_of(Result.Units, [&](const Unit &Asked) {
          return Asked.File == File && Asked.Subjects.empty();
        }))
      Result.Others.push_back(Maker.makeUnit(Maker.improvise(File)));
}

/// A file that is listed twice is analysed twice only if that can differ.
void sortAndMerge(std::vector<Unit> &Units) {
  auto Key = [](const Unit &U) { return std::tie(U.File, U.Arguments); };
  sort(Units, [&](const Unit &A, const Unit &B) { return Key(A) < Key(B); });
  Units.erase(unique(Units, [&](const Unit &A,
                                const Unit &B) { return Key(A) == Key(B); }),
              Units.end());
}

void remarkOnMissingOptionsFiles(ArrayRef<Recipe> Listed, Plan &Result) {
  auto Lacks = [](const Recipe &R) { return !R.Options.MissingFiles.empty(); };
  if (const Recipe *First = find_if(Listed, Lacks); First != Listed.end())
    Result.Remarks.push_back(formatv(
        "include folders were guessed for {0} of the database's commands, as "
        "options files such as {1} are missing; configure the build again",
        count_if(Listed, Lacks), First->Options.MissingFiles.front()));
}

} // namespace

Expected<Plan> makePlan(const PlanRequest &Request) {
  std::vector<std::string> Paths;
  Paths.reserve(Request.Paths.size());
  for (const std::string &Path : Request.Paths)
    Paths.push_back(realPath(Path));
  if (Paths.empty() && Request.Database.empty())
    Paths.push_back(realPath("."));

  auto Root = findRoot(Request);
  if (!Root)
    return Root.takeError();
  auto Commands = databaseFor(Request, Paths, *Root);
  if (!Commands)
    return Commands.takeError();
  auto Maker = UnitMaker::create(Request, *Root, *Commands);
  if (!Maker)
    return Maker.takeError();

  Plan Result{*Root, Commands->Path};
  Result.Remarks = Commands->Remarks;
  remarkOnMissingOptionsFiles((*Maker)->listed(), Result);
  if (Paths.empty())
    for (const Recipe &Entry : (*Maker)->listed())
      Result.Units.push_back((*Maker)->makeUnit(Entry));
  else if (Error Failure = UnitChooser(**Maker, Result).choose(Paths))
    return Failure;
  if (Result.Units.empty())
    return createStringError(
        "no C, C++ or CUDA source files in '" +
        (Request.Paths.empty() ? "." : join(Request.Paths, "', '")) +
        "': name a folder or a file that has some");
  if (Commands->Entries.empty() && !Request.Surroundings.empty())
    addSurroundings(Request.Surroundings, **Maker, Result);
  sortAndMerge(Result.Units);
  sortAndMerge(Result.Others);
  Result.Improvise = [Shared = std::shared_ptr(std::move(*Maker))](
                         StringRef File, std::string Text) {
    Shared->graph().assume(File, std::move(Text));
    return Shared->makeUnit(Shared->improvise(File));
  };
  return Result;
}

} // namespace cutidy
