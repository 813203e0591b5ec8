#include "tool/project/Plan.h"

#include "tool/project/Configurations.h"
#include "tool/project/Database.h"
#include "tool/project/UnitFactory.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cutidy {
namespace {

/// Decides through which unit each file below the paths is analysed.
class UnitChooser {
public:
  UnitChooser(UnitFactory &Factory, Plan &Result)
      : Factory(Factory), Result(Result) {}

  Error choose(ArrayRef<std::string> Paths) {
    if (Error Failure = listFiles(Paths))
      return Failure;
    addDatabaseUnits();
    if (Uncovered.empty())
      return Error::success();
    addUnlistedSources();
    addOutsideIncluders();
    addStandaloneFiles();
    // If there is only plain host code, analyse it. A report of no findings is
    // better than an error that there are no sources.
    append_range(Result.Units.empty() ? Result.Units : Result.OtherUnits,
                 HostOnlyUnits);
    return Error::success();
  }

private:
  Error listFiles(ArrayRef<std::string> Paths) {
    for (const std::string &Path : Paths) {
      RequestedPaths.insert(Path);
      if (!sys::fs::is_directory(Path)) {
        Uncovered.insert(Path);
        continue;
      }
      const SourceListing &Listing = Factory.listing(Path);
      if (!Listing.Unreadable.empty())
        return createStringError("cannot read the folder '" +
                                 Listing.Unreadable.front() +
                                 "': check its permissions");
      Uncovered.insert(Listing.Files.begin(), Listing.Files.end());
    }
    return Error::success();
  }

  bool isRequested(StringRef Path) const {
    for (; !Path.empty(); Path = sys::path::parent_path(Path))
      if (RequestedPaths.contains(Path))
        return true;
    return false;
  }

  /// Marks the uncovered files that \p Includer includes as covered by it, and
  /// returns them. A file that the user named is not covered by an #include
  /// under an #if, since that may be inactive.
  std::vector<std::string> cover(TranslationUnit &Includer,
                                 const DependencyScan &Scan) {
    std::vector<std::string> Covered;
    for (auto [Included, IsCertain] : Scan.Files) {
      StringRef File = Included->Path;
      if (File == Includer.File || isProgram(*Included) ||
          (!IsCertain && RequestedPaths.contains(File)) ||
          !Uncovered.erase(File.str()))
        continue;
      Covered.push_back(File.str());
      if (!IsCertain && Included->traits().HasSites)
        Includer.ConditionalIncludes.push_back(File.str());
    }
    return Covered;
  }

  /// A source file that others include is a unit too if it has a `main`.
  static bool isProgram(const ScannedFile &File) {
    return kindOfFile(File.Path) == FileKind::Source && File.definesMain();
  }

  void addDatabaseUnits() {
    std::vector<const CompileEntry *> Chosen;
    for (const CompileEntry &Entry : Factory.databaseEntries()) {
      if (isRequested(Entry.RealFile) || Uncovered.contains(Entry.RealFile))
        Chosen.push_back(&Entry);
      else
        Result.OtherUnits.push_back(Factory.makeUnit(Entry));
    }
    for (const CompileEntry *Entry : Chosen) {
      Result.Units.push_back(Factory.makeUnit(*Entry));
      Uncovered.erase(Entry->RealFile);
    }
    for (auto [Entry, Unit] : zip(Chosen, Result.Units))
      if (!Uncovered.empty())
        cover(Unit, Factory.scan(*Entry));
  }

  /// Scans the uncovered files of \p Kind, or all of them, and returns them
  /// with each includer before the files that it includes.
  std::vector<std::pair<CompileEntry, DependencyScan>>
  scanUncovered(std::optional<FileKind> Kind) {
    std::vector<std::pair<CompileEntry, DependencyScan>> Files;
    for (const std::string &File : Uncovered) {
      if (Kind && kindOfFile(File) != Kind)
        continue;
      CompileEntry Source = Factory.inferEntry(File);
      DependencyScan Scan = Factory.scan(Source);
      Files.emplace_back(std::move(Source), std::move(Scan));
    }
    // An includer reaches more files than what it includes.
    sort(Files, [](const auto &A, const auto &B) {
      return std::pair(B.second.Files.size(), StringRef(A.first.File)) <
             std::pair(A.second.Files.size(), StringRef(B.first.File));
    });
    return Files;
  }

  void addUnlistedSources() {
    for (auto &[Source, Scan] : scanUncovered(FileKind::Source)) {
      if (!Uncovered.erase(Source.RealFile))
        continue;
      bool MustAnalyse = Scan.traits().MentionsGpu ||
                         RequestedPaths.contains(Source.RealFile) ||
                         Source.isGpuLanguage();
      cover((MustAnalyse ? Result.Units : HostOnlyUnits)
                .emplace_back(Factory.makeUnit(Source)),
            Scan);
    }
  }

  /// Covers the remaining headers through sources outside the requested paths.
  /// A header often compiles only after what its includer puts before it.
  void addOutsideIncluders() {
    std::erase_if(Uncovered, [&](const std::string &File) {
      return !RequestedPaths.contains(File) &&
             !Factory.scan({File, File, "/"}).traits().MentionsGpu;
    });
    auto TryIncluder = [&](const CompileEntry &Source) {
      TranslationUnit Includer = Factory.makeUnit(Source);
      Includer.OnlyReportIn = cover(Includer, Factory.scan(Source));
      if (!Includer.OnlyReportIn.empty())
        Result.Units.push_back(std::move(Includer));
    };
    // CUDA units go first, as more of a header may be active in them.
    for (bool WantsGpu : {true, false}) {
      for (const CompileEntry &Entry : Factory.databaseEntries())
        if (!Uncovered.empty() && !isRequested(Entry.RealFile) &&
            Entry.isGpuLanguage() == WantsGpu)
          TryIncluder(Entry);
      if (Uncovered.empty() || !Factory.databaseEntries().empty())
        continue;
      for (const std::string &File : Factory.listing(Result.Root).Files)
        if (!Uncovered.empty() && kindOfFile(File) == FileKind::Source &&
            !isRequested(File) &&
            (languageOf(File, {}) == Language::Gpu) == WantsGpu)
          TryIncluder(Factory.inferEntry(File));
    }
  }

  /// Makes a unit of each remaining file, which no source includes.
  void addStandaloneFiles() {
    for (const auto &[Header, Scan] : scanUncovered(std::nullopt)) {
      if (!Uncovered.erase(Header.RealFile))
        continue;
      cover(Result.Units.emplace_back(Factory.makeUnit(Header)), Scan);
    }
  }

  UnitFactory &Factory;
  Plan &Result;
  /// The paths that the user named.
  StringSet<> RequestedPaths;
  /// The files below those paths that no unit covers yet.
  std::set<std::string> Uncovered;
  /// Sources with no sign of GPU code, which can still be callers.
  std::vector<TranslationUnit> HostOnlyUnits;
};

/// Looks for a database from \p Path up to \p Root, and then in the working
/// directory if that contains the root.
std::string nearestDatabase(StringRef Path, StringRef Root) {
  for (; isWithin(Path, Root); Path = sys::path::parent_path(Path))
    if (std::string Found = findDatabase(Path); !Found.empty())
      return Found;
  std::string WorkingDirectory = realPath(".");
  return isWithin(Root, WorkingDirectory) ? findDatabase(WorkingDirectory) : "";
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
  std::string Problem =
      "the compile database '" + Loaded->Path + "' " + Loaded->WhyEmpty;
  if (!Request.Database.empty())
    return createStringError(Problem);
  return Database{.Remarks = {"flags were guessed, as " + Problem}};
}

void addSourcesIn(StringRef Folder, UnitFactory &Factory, Plan &Result) {
  for (const std::string &File : Factory.listing(Folder).Files)
    if (kindOfFile(File) == FileKind::Source &&
        none_of(Result.Units, [&](const TranslationUnit &Unit) {
          return Unit.File == File && Unit.OnlyReportIn.empty();
        }))
      Result.OtherUnits.push_back(Factory.makeUnit(Factory.inferEntry(File)));
}

/// Sorts \p Units by file, and drops those that repeat a file's command.
void sortAndDeduplicate(std::vector<TranslationUnit> &Units) {
  stable_sort(Units, [](const TranslationUnit &A, const TranslationUnit &B) {
    return A.File < B.File;
  });
  std::vector<TranslationUnit> Distinct;
  for (TranslationUnit &Unit : Units) {
    auto SameFile =
        make_range(partition_point(Distinct,
                                   [&](const TranslationUnit &Kept) {
                                     return Kept.File < Unit.File;
                                   }),
                   Distinct.end());
    if (none_of(SameFile, [&](const TranslationUnit &Kept) {
          return Kept.Command == Unit.Command;
        }))
      Distinct.push_back(std::move(Unit));
  }
  Units = std::move(Distinct);
}

void remarkOnMissingOptionsFiles(ArrayRef<CompileEntry> DatabaseEntries,
                                 Plan &Result) {
  auto HasMissingFiles = [](const CompileEntry &Entry) {
    return !Entry.Options.MissingFiles.empty();
  };
  if (const CompileEntry *First = find_if(DatabaseEntries, HasMissingFiles);
      First != DatabaseEntries.end())
    Result.Remarks.push_back(formatv(
        "include folders were guessed for {0} of the database's commands, as "
        "options files such as {1} are missing; configure the build again",
        count_if(DatabaseEntries, HasMissingFiles),
        First->Options.MissingFiles.front()));
}

} // namespace

Expected<Plan> makePlan(const PlanRequest &Request,
                        DependencyScanner &Scanner) {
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
  auto Factory = UnitFactory::create(Request, *Root, *Commands, Scanner);
  if (!Factory)
    return Factory.takeError();

  Plan Result{*Root, Commands->Path};
  Result.Remarks = Commands->Remarks;
  remarkOnMissingOptionsFiles((*Factory)->databaseEntries(), Result);
  if (Paths.empty())
    for (const CompileEntry &Entry : (*Factory)->databaseEntries())
      Result.Units.push_back((*Factory)->makeUnit(Entry));
  else if (Error Failure = UnitChooser(**Factory, Result).choose(Paths))
    return Failure;
  if (Result.Units.empty())
    return createStringError(
        "no C, C++ or " + defaultPlatform().Name + " source files in '" +
        (Request.Paths.empty() ? "." : join(Request.Paths, "', '")) +
        "': name a folder or a file that has some");
  if (Commands->Entries.empty() && !Request.SearchFolder.empty())
    addSourcesIn(Request.SearchFolder, **Factory, Result);
  sortAndDeduplicate(Result.Units);
  sortAndDeduplicate(Result.OtherUnits);
  assignConfigurations(Result);
  Result.InferUnit =
      [Shared = std::shared_ptr(std::move(*Factory))](StringRef File) {
        return Shared->makeUnit(Shared->inferEntry(File));
      };
  return Result;
}

} // namespace cutidy
