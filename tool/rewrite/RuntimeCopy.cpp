#include "tool/rewrite/RuntimeCopy.h"
#include "checks/platform/Frameworks.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/rewrite/BriefHeader.h"
#include "tool/rewrite/HeaderCopy.h"
#include "tool/rewrite/HeaderWorth.h"
#include "tool/rewrite/IncludeSpelling.h"
#include "tool/rewrite/SourceLists.h"
#include "tool/support/Display.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SHA256.h"

using llvm::Error;
using llvm::StringRef;

namespace cutidy {

/// Whether \p Text is the runtime header of an earlier release, unedited.
static bool isEarlierRuntimeHeader(StringRef Text) {
  // The SHA-256 of each earlier version of check.h.
  static constexpr StringRef Releases[] = {
      "d64084cb34b615de541ca438cdfa9a8ce92626f1b78c507a31c54141e0e30c65",
      "d9cbb9c44b4e76f0902e3a59f0634dbb2c0ab975aac5bcc13a83b82c4a032c8a"};
  // Git may have checked the copy out with other line ends.
  std::string Plain = Text.str();
  llvm::erase(Plain, '\r');
  return llvm::is_contained(
      Releases,
      llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(Plain)),
                  /*LowerCase=*/true));
}

static bool usesCopy(const FixAttempt &Attempt, const FileFixes &File) {
  return File.UsesCopy && Attempt.current() &&
         !Attempt.current()->RuntimeNames.empty();
}

Error RuntimeCopy::locate(const Overlay &Unsaved) {
  if (llvm::none_of(Files, std::mem_fn(&FileFixes::UsesCopy)))
    return Error::success();
  std::vector<const FileFixes *> Needing;
  for (const FileFixes &File : Files)
    if (File.UsesCopy &&
        llvm::any_of(File.Attempts, [](const FixAttempt &Attempt) {
          return Attempt.current() && Attempt.current()->NeedsRuntimeHeader;
        }))
      Needing.push_back(&File);
  llvm::Expected<std::string> Path = runtimeHeaderPath(Eng, Run, Needing);
  if (!Path)
    return Path.takeError();
  for (FileFixes &File : Files)
    if (File.UsesCopy)
      File.RuntimeInclude = includeSpellingOf(*Path, File);
  if (Unsaved.contains(*Path))
    return Error::success();

  auto Existing = llvm::MemoryBuffer::getFile(*Path);
  std::string Text = Existing ? (*Existing)->getBuffer().str() : "";
  bool IsConfigured = Eng.rootConfig().hasRuntimeHeaderPath();
  bool MayReplace =
      (isEarlierRuntimeHeader(Text) || namesOfBriefHeader(Text)) &&
      (IsConfigured || Eng.whyNotToEdit(*Path).empty());
  if (Existing && !MayReplace)
    keepToExistingCopy(Text, *Path);
  else
    Copy = {.Path = *Path,
            .Before = Text,
            .After = runtimeHeader().str(),
            .IsRuntimeHeader = true,
            .IsNew = !Existing};
  if (!Existing && !IsConfigured)
    keepPackagesWhole();
  return Error::success();
}

/// Drops the candidates that need a header which a package would lack.
void RuntimeCopy::keepPackagesWhole() {
  for (FileFixes &File : Files)
    if (std::string List =
            File.UsesCopy ? sourceListOf(File.Path, Run.Root) : "";
        !List.empty())
      File.dropCandidates(std::mem_fn(&Fix::NeedsRuntimeHeader),
                          "it needs the runtime header, which " +
                              displayPath(List) +
                              " would have to list; list it, and give its path "
                              "with --runtime-header");
}

/// Drops the candidates that need more than the project's own copy has.
void RuntimeCopy::keepToExistingCopy(StringRef Text, StringRef Path) {
  for (FileFixes &File : Files)
    if (File.UsesCopy)
      File.dropCandidates(
          [&](const Fix *Candidate) {
            return !Candidate->worksWithRuntimeHeader(Text);
          },
          displayPath(Path) + " lacks what the fix needs, and is no copy that "
                              "cutidy may replace");
}

void RuntimeCopy::addTo(Overlay &Texts) const {
  if (Copy)
    Texts[Copy->Path] = Copy->After;
}

/// Returns the current fixes that use the copy.
std::vector<const Fix *> RuntimeCopy::users() const {
  std::vector<const Fix *> Users;
  for (const FileFixes &File : Files)
    for (const FixAttempt &Attempt : File.Attempts)
      if (usesCopy(Attempt, File))
        Users.push_back(Attempt.current());
  return Users;
}

/// A project that handles no error so far, and whose fixes use no framework's
/// check, gets the full header unless it asks, as scripts may rely on the
/// policies of the copy.
bool RuntimeCopy::startsBrief() const {
  StringRef Asked = Eng.rootConfig().RuntimeHeader;
  if (!Asked.empty())
    return Asked == "brief";
  return conventionOf(Run).handlesErrors() ||
         llvm::any_of(Run.Findings, [](const Finding &Found) {
           const Fix *Chosen = Found.Fixes.chosen();
           return Chosen && frameworkOfCheck(Chosen->CheckName);
         });
}

/// Returns the brief header for the current fixes, if the project is one that
/// gets such a header and it has all that they need.
std::optional<std::string> RuntimeCopy::briefText() const {
  std::optional<std::set<std::string>> Names =
      Copy->IsNew ? std::set<std::string>() : namesOfBriefHeader(Copy->Before);
  if (!Names || (Copy->IsNew && !startsBrief()))
    return std::nullopt;
  // It spells the platform's names, which a build for another one may lack.
  for (const FileFixes &File : Files)
    if (llvm::any_of(File.IncludedBy,
                     std::mem_fn(&IncludingUnit::HasUnseenPort)))
      return std::nullopt;
  for (const Fix *User : users())
    Names->insert(User->RuntimeNames.begin(), User->RuntimeNames.end());
  return briefHeaderWith(*Names);
}

void RuntimeCopy::shorten(
    llvm::function_ref<void(llvm::ArrayRef<FileFixes *>)> Verify) {
  std::vector<const Fix *> Users = users();
  if (!Copy || Users.empty())
    return;
  std::optional<std::string> Brief = briefText();
  if (!Brief) {
    MustReplace = namesOfBriefHeader(Copy->Before).has_value();
    return;
  }
  std::vector<FileFixes *> Using;
  std::vector<std::vector<FixAttempt>> Verified;
  for (FileFixes &File : Files)
    if (llvm::any_of(File.Attempts, [&](const FixAttempt &Attempt) {
          return usesCopy(Attempt, File);
        })) {
      Using.push_back(&File);
      Verified.push_back(File.Attempts);
    }
  Copy->After = *Brief;
  Verify(Using);
  MustReplace = users() != Users;
  if (MustReplace)
    Copy->After = runtimeHeader();
  for (auto [File, Attempts] : llvm::zip(Using, Verified))
    File->Attempts = std::move(Attempts);
}

std::optional<FileChange> RuntimeCopy::change() const {
  auto NeedsChange = [&](const Fix *User) {
    return (!Copy->IsNew || User->NeedsRuntimeHeader) &&
           !User->worksWithRuntimeHeader(Copy->Before);
  };
  if (!Copy || !(MustReplace || llvm::any_of(users(), NeedsChange)))
    return std::nullopt;
  FileChange Change = *Copy;
  Change.Edits = {{0, unsigned(Change.Before.size()), Change.After}};
  return Change;
}

} // namespace cutidy
