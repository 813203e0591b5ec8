#include "tool/baseline/Repository.h"
#include "tool/support/Git.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/SHA256.h"
#include <sys/stat.h>

using llvm::createStringError;
using llvm::Expected;
using llvm::StringRef;

namespace cutidy {

std::string Repository::outputOf(llvm::ArrayRef<StringRef> Arguments) const {
  std::string Output =
      llvm::expectedToOptional(runGit(Top, Arguments)).value_or("");
  return StringRef(Output).trim().str();
}

std::string Repository::absolute(StringRef Name) const {
  llvm::SmallString<256> Path(Top);
  llvm::sys::path::append(Path, Name);
  return std::string(Path);
}

Expected<Repository> Repository::open(StringRef Folder) {
  Expected<std::string> Top = runGit(Folder, {"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  return Repository(StringRef(*Top).drop_back());
}

Expected<std::string> Repository::mergeBase(StringRef Revision) const {
  auto Resolve = [&](StringRef Name) {
    return outputOf({"rev-parse", "--verify", "--quiet", "--end-of-options",
                     (Name + "^{commit}").str()});
  };
  std::string Commit = Resolve(Revision);
  if (Commit.empty() && Revision == "HEAD")
    return "";
  // For a range or an exclusion such as `^A`, git prints more than a plain
  // commit ID.
  if (!llvm::all_of(Commit, llvm::isHexDigit))
    Commit.clear();
  if (!Commit.empty())
    if (std::string Base = outputOf({"merge-base", Commit, "HEAD"});
        !Base.empty())
      return Base;

  StringRef Branch = Revision.take_front(Revision.find_first_of("~^"));
  bool IsRemote = Branch.consume_front("origin/");
  std::string Refspec;
  if (IsRemote)
    Refspec = (" " + Branch + ":refs/remotes/origin/" + Branch).str();
  if (outputOf({"rev-parse", "--is-shallow-repository"}) == "true")
    return createStringError(
        "this shallow clone does not reach back to where HEAD parted from '" +
        Revision + "'; run `git fetch --unshallow origin" + Refspec +
        "`, or clone with fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)");
  if (!Commit.empty())
    return createStringError("HEAD and '" + Revision +
                             "' have no commit in common");
  if (!Resolve(("origin/" + Revision).str()).empty())
    return createStringError("git knows no revision '" + Revision +
                             "'; did you mean 'origin/" + Revision + "'?");
  return createStringError("git knows no revision '" + Revision +
                           "'; check the name, or run `git fetch origin" +
                           Refspec + "`");
}

/// A partial clone fetches what a diff needs, and no more.
static llvm::Error lacksTextOf(StringRef Commit, const llvm::Twine &Why) {
  return createStringError(
      "this clone lacks the earlier text of a changed file (" + Why +
      "); if it is a partial clone, `git diff --shortstat " + Commit +
      " HEAD` fetches it");
}

Expected<llvm::StringMap<StoredFile>>
Repository::filesAt(StringRef Commit) const {
  llvm::StringMap<StoredFile> Files;
  if (Commit.empty())
    return Files;
  Expected<std::string> Listing = runGit(Top, {"ls-tree", "-r", "-z", Commit});
  if (!Listing)
    return lacksTextOf(Commit, llvm::toString(Listing.takeError()));
  for (auto &[Path, File] : parseTree(*Listing))
    Files[absolute(Path)] = std::move(File);
  return Files;
}

Expected<llvm::StringMap<Tracking>> Repository::workTreeFiles() const {
  Expected<std::string> Listing =
      runGit(Top, {"ls-files", "-z", "-t", "--cached", "--others",
                   "--exclude-standard"});
  if (!Listing)
    return Listing.takeError();
  llvm::StringMap<Tracking> Files;
  for (StringRef Entry : llvm::split(*Listing, '\0'))
    if (auto [Tag, Name] = Entry.split(' '); !Name.empty())
      Files[absolute(Name)] = llvm::StringSwitch<Tracking>(Tag)
                                  .Case("S", Tracking::LeftOut)
                                  .Case("?", Tracking::Untracked)
                                  .Default(Tracking::Tracked);
  return Files;
}

Expected<std::vector<std::string>>
Repository::readBlobs(llvm::ArrayRef<std::string> Blobs,
                      StringRef Commit) const {
  if (Blobs.empty())
    return std::vector<std::string>();
  Expected<std::string> Output =
      runGit(Top, {"cat-file", "--batch"}, llvm::join(Blobs, "\n") + "\n");
  if (!Output)
    return lacksTextOf(Commit, llvm::toString(Output.takeError()));
  std::vector<std::string> Texts = parseBatch(*Output);
  if (Texts.size() != Blobs.size())
    return lacksTextOf(Commit, "a blob is missing");
  return Texts;
}

Expected<llvm::StringSet<>>
Repository::filteredFiles(llvm::ArrayRef<std::string> Paths) const {
  Expected<std::string> Output =
      runGit(Top, {"check-attr", "-z", "--stdin", "filter"},
             llvm::join(Paths, StringRef("\0", 1)));
  if (!Output)
    return Output.takeError();
  // Each path is followed by the attribute's name and its value.
  auto Fields = llvm::to_vector(llvm::split(*Output, '\0'));
  llvm::StringSet<> Filtered;
  for (size_t Index = 0; Index + 2 < Fields.size(); Index += 3)
    if (!llvm::is_contained({"unspecified", "unset"}, Fields[Index + 2]))
      Filtered.insert(Fields[Index]);
  return Filtered;
}

/// Whether the file has the time and size that `git ls-files --debug` gave in
/// \p Details.
static bool isAsRecorded(StringRef Path, StringRef Details) {
  struct stat Now;
  return stat(Path.str().c_str(), &Now) == 0 &&
         Details.contains(llvm::formatv("mtime: {0}:{1}\n", Now.st_mtim.tv_sec,
                                        Now.st_mtim.tv_nsec)
                              .str()) &&
         Details.contains(llvm::formatv("size: {0}\t", Now.st_size).str());
}

// `git diff-files` would run the filter of a file that is as recent as the
// index.
Expected<llvm::StringMap<std::string>> Repository::untouchedFiles() const {
  Expected<std::string> Listing =
      runGit(Top, {"ls-files", "-z", "--stage", "--debug"});
  if (!Listing)
    return Listing.takeError();
  // An entry is "MODE BLOB STAGE\tPATH\0" and then whole lines of details.
  auto Pieces = llvm::to_vector(llvm::split(*Listing, '\0'));
  llvm::StringMap<std::string> Files;
  for (auto [Piece, Details] : llvm::zip(Pieces, llvm::drop_begin(Pieces))) {
    auto [Head, Name] = Piece.substr(Piece.rfind('\n') + 1).split('\t');
    if (std::string Path = absolute(Name); isAsRecorded(Path, Details))
      Files[Path] = Head.split(' ').second.split(' ').first;
  }
  return Files;
}

std::vector<std::pair<StringRef, StoredFile>> parseTree(StringRef Listing) {
  std::vector<std::pair<StringRef, StoredFile>> Files;
  for (StringRef Entry : llvm::split(Listing, '\0')) {
    // An entry is "100644 blob ID\tPATH". A submodule's is no blob.
    auto [Head, Path] = Entry.split('\t');
    if (Head.contains(" blob "))
      Files.push_back(
          {Path, {Head.rsplit(' ').second.str(), Head.starts_with("120")}});
  }
  return Files;
}

std::vector<std::string> parseBatch(StringRef Output) {
  std::vector<std::string> Texts;
  while (true) {
    // An entry is "ID blob SIZE\nTEXT\n" or "ID missing\n".
    auto [Head, Body] = Output.split('\n');
    size_t Size = 0;
    if (Head.rsplit(' ').second.getAsInteger(10, Size) || Size >= Body.size())
      return Texts;
    Texts.emplace_back(Body.take_front(Size));
    Output = Body.drop_front(Size + 1);
  }
}

template <typename Hasher> static std::string blobIdOf(StringRef Text) {
  Hasher Hash;
  Hash.update("blob " + std::to_string(Text.size()) + '\0');
  Hash.update(Text);
  return llvm::toHex(Hash.final(), /*LowerCase=*/true);
}

bool isBlobOf(StringRef Blob, StringRef Text) {
  constexpr size_t Sha1Digits = 40;
  return Blob == (Blob.size() == Sha1Digits ? blobIdOf<llvm::SHA1>(Text)
                                            : blobIdOf<llvm::SHA256>(Text));
}

} // namespace cutidy
