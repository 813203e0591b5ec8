#include "tool/baseline/Repository.h"
#include "tool/support/Git.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/SHA256.h"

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

Expected<llvm::StringMap<std::string>>
Repository::filesAt(StringRef Commit) const {
  llvm::StringMap<std::string> Files;
  if (Commit.empty())
    return Files;
  Expected<std::string> Listing = runGit(Top, {"ls-tree", "-r", "-z", Commit});
  if (!Listing)
    return Listing.takeError();
  for (auto [Path, Blob] : parseTree(*Listing))
    Files[absolute(Path)] = Blob;
  return Files;
}

Expected<std::vector<std::string>> Repository::workTreeFiles() const {
  Expected<std::string> Listing = runGit(
      Top, {"ls-files", "-z", "--cached", "--others", "--exclude-standard"});
  if (!Listing)
    return Listing.takeError();
  std::vector<std::string> Files;
  for (StringRef Name : llvm::split(*Listing, '\0'))
    if (!Name.empty())
      Files.push_back(absolute(Name));
  return Files;
}

Expected<std::vector<std::string>>
Repository::readBlobs(llvm::ArrayRef<std::string> Blobs) const {
  std::vector<std::string> Texts;
  if (Blobs.empty())
    return Texts;
  Expected<std::string> Output =
      runGit(Top, {"cat-file", "--batch"}, llvm::join(Blobs, "\n") + "\n");
  if (Output)
    Texts = parseBatch(*Output);
  if (Texts.size() == Blobs.size())
    return Texts;
  return createStringError(
      "this clone lacks the earlier text of a changed file (" +
      (Output ? "a blob is missing" : llvm::toString(Output.takeError())) +
      "); if it is a partial clone, run `git fetch --refetch --no-filter`");
}

std::vector<std::pair<StringRef, StringRef>> parseTree(StringRef Listing) {
  std::vector<std::pair<StringRef, StringRef>> Files;
  for (StringRef Entry : llvm::split(Listing, '\0')) {
    // An entry is "100644 blob ID\tPATH". Links and submodules have other
    // modes.
    auto [Head, Path] = Entry.split('\t');
    if (Head.starts_with("100"))
      Files.emplace_back(Path, Head.rsplit(' ').second);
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
