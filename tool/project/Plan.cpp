#include "tool/project/Plan.h"

#include "tool/project/ChooseMacros.h"
#include "tool/project/ChoosePlatform.h"
#include "tool/project/Configurations.h"
#include "tool/project/Database.h"
#include "tool/project/UnitChooser.h"
#include "tool/project/UnitFactory.h"
#include "tool/project/Variants.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {
namespace {

Expected<RequestedFiles> listRequestedFiles(ArrayRef<std::string> Paths,
                                            UnitFactory &Factory,
                                            Plan &Result) {
  RequestedFiles Requested;
  std::string GitProblem;
  for (const std::string &Path : Paths) {
    Requested.Paths.insert(Path);
    if (!sys::fs::is_directory(Path)) {
      Requested.Files.insert(Path);
      continue;
    }
    const SourceListing &Listing = Factory.listing(Path);
    if (!Listing.Unreadable.empty())
      return createStringError("cannot read the folder '" +
                               Listing.Unreadable.front() +
                               "': check its permissions");
    for (const std::string &File : Listing.Files) {
      // Its findings are those of its original, which is the file to mend.
      const ScannedFile *Scanned = Factory.fileAt(File);
      if (Scanned && Scanned->isTranslated())
        Result.Translated.push_back(File);
      else
        Requested.Files.insert(File);
    }
    if (!Listing.Ignored.empty() && Result.Database.empty())
      Result.Remarks.push_back(
          "git ignores " + counted(Listing.Ignored.size(), "GPU source") +
          ", such as " + displayPath(Listing.Ignored.front()) +
          "; name a file to analyse it");
    if (GitProblem.empty())
      GitProblem = Listing.GitProblem;
  }
  if (!GitProblem.empty())
    Result.Remarks.push_back(".gitignore was not heeded, as " + GitProblem);
  return Requested;
}

/// Whether \p Folder is one in which unrelated files meet.
bool isNoProject(StringRef Folder) {
  SmallString<256> Home, Temporary;
  sys::path::home_directory(Home);
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, Temporary);
  return isWithin(realPath(Home), Folder) ||
         isWithin(realPath(Temporary), Folder);
}

/// Requests the whole database. A database with no file in the GPU dialect, as
/// CMake's FindCUDA writes, is completed with those of the project.
RequestedFiles requestDatabase(UnitFactory &Factory, Plan &Result) {
  RequestedFiles Requested;
  for (const CompileEntry &Entry : Factory.databaseEntries())
    Requested.Paths.insert(Entry.RealFile);
  if (isNoProject(Result.Root))
    return Requested;
  for (const std::string &File : Factory.listing(Result.Root).Files)
    if (kindOfFile(File) == FileKind::Source &&
        languageOf(File, {}) == Language::Gpu &&
        !Requested.Paths.contains(File))
      Result.Omitted.push_back(File);
  if (!Result.Omitted.empty() &&
      none_of(Factory.databaseEntries(),
              std::mem_fn(&CompileEntry::isGpuLanguage))) {
    Result.Remarks.push_back(formatv("the database lists no {0} file, so flags "
                                     "were guessed for the project's {1}",
                                     defaultPlatform().Language.SourceExtension,
                                     Result.Omitted.size()));
    Requested.Files.insert(Result.Omitted.begin(), Result.Omitted.end());
    Result.Omitted.clear();
  }
  return Requested;
}

/// Returns the folder in which the callers of \p Paths can be, or "" if there
/// is nothing else to search.
std::string searchFolderFor(const PlanRequest &Request,
                            ArrayRef<std::string> Paths, StringRef Root) {
  std::string Folder =
      Request.SearchFolder.empty() ? Root.str() : Request.SearchFolder;
  // If nothing marks the root, it is only the folder of the paths themselves.
  if (std::string Working = realPath(".");
      Request.SearchFolder.empty() && isWithin(Root, Working) &&
      !isNoProject(Working) && !isMarkedAsRoot(Root))
    Folder = Working;
  bool IsRequested =
      any_of(Paths, [&](StringRef Path) { return isWithin(Folder, Path); });
  return Paths.empty() || IsRequested || isNoProject(Folder) ? "" : Folder;
}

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

/// Returns the entries of a run over all of \p Folder whose files have no unit
/// in \p Result yet.
std::vector<CompileEntry> unlistedEntriesIn(const std::string &Folder,
                                            const PlanRequest &Request,
                                            const Plan &Result,
                                            UnitFactory &Factory) {
  const std::vector<std::string> &Listed = Factory.listing(Folder).Files;
  RequestedFiles All{{Folder}, {Listed.begin(), Listed.end()}};
  // A file that git ignores is no part of the project around it.
  if (none_of(Result.Units, [&](const TranslationUnit &Unit) {
        return All.Files.contains(Unit.File);
      }))
    return {};
  StringSet<> Planned;
  for (const TranslationUnit &Unit :
       concat<const TranslationUnit>(Result.Units, Result.OtherUnits))
    Planned.insert(Unit.File);
  std::vector<CompileEntry> Entries =
      chooseEntries(All, Result.Root, Request, Factory).Covering;
  erase_if(Entries, [&](const CompileEntry &Entry) {
    return Planned.contains(Entry.RealFile);
  });
  return Entries;
}

/// Sorts \p Units by file, and drops those that repeat a file's command.
void sortAndDeduplicate(UnitList &Units) {
  stable_sort(Units, [](const TranslationUnit &A, const TranslationUnit &B) {
    return A.File < B.File;
  });
  UnitList Distinct;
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

/// Returns an entry from which \p Unit could have been made.
CompileEntry entryOf(const TranslationUnit &Unit) {
  const CompileCommand &Command = Unit.Command;
  return {Command.File,
          Unit.File,
          Unit.Directory,
          {.Gpu = Command.Gpu,
           .Source = Command.Source,
           .Standard = Command.Standard,
           .Flags = Command.Flags,
           .Device = Command.Device},
          Unit.Origin};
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
  std::shared_ptr<UnitFactory> Factory;
  if (Error Failure = UnitFactory::create(Request, *Root, *Commands, Scanner)
                          .moveInto(Factory))
    return Failure;

  Plan Result{*Root, Commands->Path};
  Result.Remarks = Commands->Remarks;
  remarkOnMissingOptionsFiles(Factory->databaseEntries(), Result);
  Expected<RequestedFiles> Requested =
      Paths.empty() ? requestDatabase(*Factory, Result)
                    : listRequestedFiles(Paths, *Factory, Result);
  if (!Requested)
    return Requested.takeError();
  ChosenEntries Chosen = chooseEntries(*Requested, *Root, Request, *Factory);
  if (Chosen.Covering.empty())
    return createStringError(
        "no C, C++ or " + defaultPlatform().Name + " source files in '" +
        (Request.Paths.empty() ? "." : join(Request.Paths, "', '")) +
        "': name a folder or a file that has some");

  if (!Chosen.UnusedHeaders.empty())
    Result.Remarks.push_back(
        "other projects' code has " +
        counted(Chosen.UnusedHeaders.size(), "GPU header") +
        " that nothing includes, such as " +
        displayPath(Chosen.UnusedHeaders.front()) +
        "; name a folder to analyse those in it");
  auto Ways = std::make_shared<Variants>(*Factory, Request);
  if (size_t Added =
          Request.AllBranches ? Ways->coverBranchesOf(Chosen.Covering) : 0)
    Result.Remarks.push_back(
        formatv("--all-branches added {0} of at most {1} configurations", Added,
                MaxBranchConfigurations));
  Ways->add(Chosen.Covering, Result.Units);
  Ways->add(Chosen.Others, Result.OtherUnits);
  sortAndDeduplicate(Result.Units);
  sortAndDeduplicate(Result.OtherUnits);
  assignConfigurations(Result);

  if (std::string Folder = searchFolderFor(Request, Paths, *Root);
      !Folder.empty())
    Result.AddUnlistedUnits = [Folder, Request, Factory, Ways](Plan &To) {
      Ways->add(unlistedEntriesIn(Folder, Request, To, *Factory),
                To.OtherUnits);
      assignConfigurations(To);
    };
  Result.InferUnit = [Factory, Ways](StringRef File) {
    UnitList Inferred;
    Ways->add(Factory->inferEntry(File), Inferred);
    return Inferred.front();
  };
  Result.PortsOf =
      [Factory](const TranslationUnit &Unit) -> std::optional<UnitList> {
    auto Entries = portsOf(entryOf(Unit), *Factory);
    if (!Entries)
      return std::nullopt;
    UnitList Ports;
    for (const CompileEntry &Port : *Entries)
      Ports.push_back(Factory->makeUnit(Port));
    return Ports;
  };
  return Result;
}

} // namespace cutidy
