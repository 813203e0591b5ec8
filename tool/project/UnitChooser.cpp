#include "tool/project/UnitChooser.h"

#include "tool/project/Vendored.h"
#include "tool/scan/SearchPath.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {
namespace {

class UnitChooser {
public:
  UnitChooser(const RequestedFiles &Requested, StringRef Root,
              const PlanRequest &Request, UnitFactory &Factory)
      : Requested(Requested), Root(Root), Request(Request), Factory(Factory),
        Uncovered(Requested.Files) {}

  ChosenEntries choose() {
    addDatabaseEntries();
    addUncovered(FileKind::Source);
    addOutsideIncluders();
    addUncovered(std::nullopt);
    Result.UnusedHeaders.assign(Uncovered.begin(), Uncovered.end());
    for (CompileEntry &Entry : Result.Covering)
      ownSystemFolders(Entry.Options.Flags);
    return std::move(Result);
  }

private:
  bool isRequested(StringRef Path) const {
    for (; !Path.empty(); Path = sys::path::parent_path(Path))
      if (Requested.Paths.contains(Path))
        return true;
    return false;
  }

  /// Marks the uncovered files that \p Includer includes as covered by it, and
  /// returns them. A file that the user named is not covered by an #include
  /// under an #if, since that may be inactive.
  std::vector<std::string> cover(CompileEntry &Includer,
                                 const DependencyScan &Scan) {
    std::vector<std::string> Covered;
    // An excluded unit reports nothing, not even in its headers.
    if (Request.IsExcluded(Includer.RealFile))
      return Covered;
    for (auto [Included, IsCertain] : Scan.Files) {
      StringRef File = Included->Path;
      if (File == Includer.RealFile || !Uncovered.contains(File.str()) ||
          needsOwnUnit(*Included) ||
          (!IsCertain && Requested.Paths.contains(File)))
        continue;
      Uncovered.erase(Covered.emplace_back(File));
      if (!IsCertain && Included->traits().HasSites)
        Includer.ConditionalIncludes.push_back(File.str());
    }
    return Covered;
  }

  /// A source file that others include is a unit too if it has a `main`. So is
  /// a self-declared system header, since Clang heeds that only in an #include.
  static bool needsOwnUnit(const ScannedFile &File) {
    return kindOfFile(File.Path) == FileKind::Source
               ? File.definesMain()
               : File.claimsToBeSystemHeader();
  }

  void addDatabaseEntries() {
    for (const CompileEntry &Entry : Factory.databaseEntries())
      (isRequested(Entry.RealFile) || Uncovered.contains(Entry.RealFile)
           ? Result.Covering
           : Result.Others)
          .push_back(Entry);
    for (const CompileEntry &Entry : Result.Covering)
      Uncovered.erase(Entry.RealFile);
    for (CompileEntry &Entry : Result.Covering)
      if (!Uncovered.empty())
        cover(Entry, Factory.scan(Entry));
  }

  /// A copied library can have hundreds of headers that the project never uses.
  bool isAnotherProjects(StringRef File) const {
    return isUnnamed(vendoredFolderOf(File, Root), Requested.Paths);
  }

  /// Scans the uncovered files of \p Kind, or all that are the project's own,
  /// and returns them with each includer before the files that it includes.
  std::vector<std::pair<CompileEntry, DependencyScan>>
  scanUncovered(std::optional<FileKind> Kind) {
    std::vector<std::pair<CompileEntry, DependencyScan>> Files;
    for (const std::string &File : Uncovered) {
      if (Kind ? kindOfFile(File) != Kind : isAnotherProjects(File))
        continue;
      CompileEntry Source = Factory.inferEntry(File);
      DependencyScan Scan;
      // The rest of a scan is large, and thousands may be kept.
      Scan.Files = Factory.scan(Source).Files;
      Files.emplace_back(std::move(Source), std::move(Scan));
    }
    // An includer reaches more files than what it includes.
    sort(Files, [](const auto &A, const auto &B) {
      return std::pair(B.second.Files.size(), StringRef(A.first.File)) <
             std::pair(A.second.Files.size(), StringRef(B.first.File));
    });
    return Files;
  }

  /// Makes a unit of each of those files that no other of them includes.
  void addUncovered(std::optional<FileKind> Kind) {
    for (auto &[Source, Scan] : scanUncovered(Kind))
      if (Uncovered.erase(Source.RealFile))
        cover(Result.Covering.emplace_back(std::move(Source)), Scan);
  }

  /// Covers the remaining headers through sources outside the requested paths.
  /// A header often compiles only after what its includer puts before it.
  void addOutsideIncluders() {
    std::erase_if(Uncovered, [&](const std::string &File) {
      return !Requested.Paths.contains(File) && !Request.HasStatusTypes(File) &&
             !Factory.scan({File, File, "/"}).traits().MentionsGpu;
    });
    auto TryIncluder = [&](CompileEntry Includer) {
      Includer.OnlyReportIn = cover(Includer, Factory.scan(Includer));
      if (!Includer.OnlyReportIn.empty())
        Result.Covering.push_back(std::move(Includer));
    };
    // CUDA units go first, as more of a header may be active in them.
    for (bool WantsGpu : {true, false}) {
      for (const CompileEntry &Entry : Factory.databaseEntries())
        if (!Uncovered.empty() && !isRequested(Entry.RealFile) &&
            Entry.isGpuLanguage() == WantsGpu)
          TryIncluder(Entry);
      if (Uncovered.empty() || !Factory.databaseEntries().empty())
        continue;
      for (const std::string &File : Factory.listing(Root).Files)
        if (!Uncovered.empty() && kindOfFile(File) == FileKind::Source &&
            !isRequested(File) &&
            (languageOf(File, {}) == Language::Gpu) == WantsGpu)
          TryIncluder(Factory.inferEntry(File));
    }
  }

  bool holdsRequestedGpuCode(const std::string &Folder) {
    auto [Cached, IsNew] = HoldsGpuCode.try_emplace(Folder);
    if (!IsNew || isToolkitFolder(Folder))
      return Cached->second;
    std::string Real = realPath(Folder);
    for (auto File = Requested.Files.lower_bound(Real + "/");
         File != Requested.Files.end() && isWithin(*File, Real) &&
         !Cached->second;
         ++File)
      if (const ScannedFile *Scanned =
              isWithin(*File, Root) && !Request.IsExcluded(*File)
                  ? Factory.fileAt(*File)
                  : nullptr)
        Cached->second = Scanned->traits().MentionsGpu;
    return Cached->second;
  }

  /// Nothing is reported in a system header, so -isystem becomes -I where the
  /// user has asked for the code in that folder. It still comes after each -I.
  void ownSystemFolders(std::vector<Flag> &Flags) {
    auto Owned = std::ranges::stable_partition(Flags, [&](const Flag &Option) {
      return Option.Kind != Flag::SystemFolder ||
             !holdsRequestedGpuCode(Option.Value);
    });
    for (Flag &Option : Owned)
      Option.Kind = Flag::Folder;
  }

  const RequestedFiles &Requested;
  StringRef Root;
  const PlanRequest &Request;
  UnitFactory &Factory;
  /// The requested files that no entry covers yet.
  std::set<std::string> Uncovered;
  StringMap<bool> HoldsGpuCode;
  ChosenEntries Result;
};

} // namespace

ChosenEntries chooseEntries(const RequestedFiles &Requested, StringRef Root,
                            const PlanRequest &Request, UnitFactory &Factory) {
  return UnitChooser(Requested, Root, Request, Factory).choose();
}

} // namespace cutidy
