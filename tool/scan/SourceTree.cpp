#include "tool/scan/SourceTree.h"

#include "checks/platform/Platform.h"
#include "tool/support/Files.h"
#include "tool/support/Git.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {

FileKind kindOfFile(StringRef Path) {
  std::string Extension = sys::path::extension(Path).lower();
  if (const Platform *Gpu = platformOfExtension(Path))
    return Extension == Gpu->Language.SourceExtension ? FileKind::Source
                                                      : FileKind::Header;
  return StringSwitch<FileKind>(Extension)
      .Cases({".c", ".cc", ".cpp", ".cxx", ".c++"}, FileKind::Source)
      .Cases({".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".inc", ".ipp",
              ".tpp", ".tcc", ".hu"},
             FileKind::Header)
      .Default(FileKind::Other);
}

bool isBuildFolderName(StringRef Name) {
  return Name == "build" || Name == "_build" || Name == "builddir" ||
         Name.starts_with("build-") || Name.starts_with("build_") ||
         Name.starts_with("cmake-build-");
}

static bool hasTrackedSources(StringRef Folder) {
  if (findCheckout(Folder).empty())
    return false;
  std::string Tracked =
      expectedToOptional(runGit(Folder, {"ls-files", "-z"})).value_or("");
  return any_of(split(Tracked, '\0'), [](StringRef Path) {
    return kindOfFile(Path) != FileKind::Other;
  });
}

static bool holdsNoProjectCode(const std::string &Folder) {
  StringRef Name = sys::path::filename(Folder);
  auto Has = [&](const char *File) {
    return sys::fs::exists(Folder + "/" + File);
  };
  if (Name.starts_with(".") || Name == "CMakeFiles" || Name == "node_modules" ||
      Has("pyvenv.cfg") || Has("conda-meta"))
    return true;
  // A name such as build_tree may well be a source folder's.
  bool IsNamedBuild =
      Name == "build" || Name == "_build" || Name.starts_with("cmake-build-");
  return !Has("CMakeLists.txt") &&
         (Has("CMakeCache.txt") || Has("meson-private") ||
          (IsNamedBuild && !hasTrackedSources(Folder)));
}

/// Returns the files and folders below \p Folder that git ignores.
static StringSet<> ignoredByGit(StringRef Folder, std::string &Problem) {
  StringSet<> Ignored;
  if (findCheckout(Folder).empty())
    return Ignored;
  Expected<std::string> Listing =
      runGit(Folder, {"ls-files", "-z", "--others", "--ignored",
                      "--exclude-standard", "--directory"});
  if (!Listing) {
    // The listing also fails deep in an ignored folder, which is no fault.
    consumeError(Listing.takeError());
    Problem = toString(runGit(Folder, {"rev-parse"}).takeError());
    return Ignored;
  }
  for (StringRef Path : split(*Listing, '\0'))
    Ignored.insert((Folder + "/" + Path.rtrim('/')).str());
  return Ignored;
}

SourceListing listSources(StringRef Folder) {
  SourceListing Listing;
  StringSet<> Ignored = ignoredByGit(Folder, Listing.GitProblem);
  StringSet<> Visited = {Folder};
  std::vector<std::string> Pending = {Folder.str()};
  while (!Pending.empty()) {
    std::string Current = std::move(Pending.back());
    Pending.pop_back();
    std::error_code Failure;
    for (sys::fs::directory_iterator Entry(Current, Failure), End;
         !Failure && Entry != End; Entry.increment(Failure)) {
      const std::string &Path = Entry->path();
      if (Ignored.contains(Path)) {
        if (platformOfExtension(Path) && kindOfFile(Path) == FileKind::Source)
          Listing.Ignored.push_back(Path);
        continue;
      }
      bool IsRegularFile = Entry->type() == sys::fs::file_type::regular_file;
      if (!IsRegularFile && sys::fs::is_directory(Path)) {
        // A link to a parent would bring in everything beside the folder.
        std::string Real = realPath(Path);
        if (!isWithin(Folder, Real) && !holdsNoProjectCode(Path) &&
            Visited.insert(Real).second)
          Pending.push_back(Real);
      } else if (kindOfFile(Path) != FileKind::Other &&
                 !sys::path::filename(Path).starts_with(".") &&
                 (IsRegularFile || sys::fs::is_regular_file(Path))) {
        Listing.Files.push_back(IsRegularFile ? Path : realPath(Path));
      }
    }
    if (Failure)
      Listing.Unreadable.push_back(Current);
    Listing.Folders.push_back(Current);
  }
  sort(Listing.Folders);
  sort(Listing.Files);
  Listing.Files.erase(unique(Listing.Files), Listing.Files.end());
  sort(Listing.Unreadable);
  sort(Listing.Ignored);
  return Listing;
}

} // namespace cutidy
