

#include "tool/baseline/Repository.h"
#include "tool/support/Git.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/SHA256.h"
#include "llvm/Support/raw_ostream.h"
#include <array>

using llvm::createStringError;
using llvm::Expected;
using llvm::StringRef;

namespace cutidy {
std::string Repository::answer(llvm::ArrayRef<StringRef> Arguments) const {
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
    return answer({"rev-parse", "--verify", "--quiet", "--end-of-options",
                   (Name + "^{commit}").str()});
  };
  std::string Commit = Resolve(Revision);
  if (Commit.empty() && Revision == "HEAD")
    return "";
  // In `A^B` and the like, the answer is not a plain name.
  if (!llvm::all_of(Commit, llvm::isHexDigit))
    Commit.clear();
  if (!Commit.empty())
    if (std::string Base = answer({"merge-base", Commit, "HEAD"});
        !Base.empty())
      return Base;

  StringRef Branch = Revision.take_front(Revision.find_first_of("~^"));
  bool IsRemote = Branch.consume_front("origin/");
  std::string Source;
  if (IsRemote)
    Source = (" " + Branch + ":refs/remotes/origin/" + Branch).str();
  if (answer({"rev-parse", "--is-shallow-repository"}) == "true")
    return createStringError(
        "this shallow clone does not reach back to where HEAD parted from '" +
        Revision + "'; run `git fetch --unshallow origin" + Source +
        "`, or clone with fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)");
  if (!Commit.empty())
    return createStringError("HEAD and '" + Revision +
                             "' have no commit in common");
  if (!Resolve(("origin/" + Revision).str()).empty())
    return createStringError("git knows no revision '" + Revision +
                             "'; did you mean 'origin/" + Revision + "'?");
  return createStringError("git knows no revision '" + Revision +
                           "'; check the name, or run `git fetch origin" +
                           Source + "`");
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

Expected<std::vector<std::string>> Repository::filesNow() const {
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
Repository::read(llvm::ArrayRef<std::string> Blobs) const {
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
    // "100644 blob NAME\tPATH"; links and submodules have other modes.
    auto [Head, Path] = Entry.split('\t');
    if (Head.starts_with("100"))
      Files.emplace_back(Path, Head.rsplit(' ').second);
  }
  return Files;
}

std::vector<std::string> parseBatch(StringRef Output) {
  std::vector<std::string> Texts;
  while (true) {
    // "NAME blob SIZE\nTEXT\n" or "NAME missing\n".
    auto [Head, Body] = Output.split('\n');
    size_t Size = 0;
    if (Head.rsplit(' ').second.getAsInteger(10, Size) || Size >= Body.size())
      return Texts;
    Texts.emplace_back(Body.take_front(Size));
    Output = Body.drop_front(Size + 1);
  }
}

template <typename Hasher> static std::string nameOf(StringRef Text) {
  Hasher Hash;
  Hash.update("blob " + std::to_string(Text.size()) + '\0');
  Hash.update(Text);
  return llvm::toHex(Hash.final(), /*LowerCase=*/true);
}

bool isBlobOf(StringRef Blob, StringRef Text) {
  constexpr size_t Sha1Digits = 40;
  return Blob == (Blob.size() == Sha1Digits ? nameOf<llvm::SHA1>(Text)
                                            : nameOf<llvm::SHA256>(Text));
}

} // namespace cutidy
