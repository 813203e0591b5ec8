#include "checks/fixes/DistantChecks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
using llvm::sys::path::parent_path;

namespace cutidy {

static bool reads(const UnitResult &Unit, StringRef File) {
  return llvm::any_of(
      Unit.Inputs, [&](const InputFile &Input) { return Input.Path == File; });
}

DistantChecks::DistantChecks(llvm::ArrayRef<ProjectUnit> Units) {
  for (const ProjectUnit &Unit : Units)
    for (const UsedCheck &Check : Unit.Result->UsedChecks)
      if (Unit.IsRequested && !Check.Header.empty() && !Check.IsVendored &&
          !StringRef(Check.Name).starts_with("CUTIDY_")) {
        Checks.try_emplace({Check.Form, Check.Header}, &Check);
        Readers.try_emplace(Check.Header);
      }
  for (const ProjectUnit &Unit : Units)
    for (const InputFile &Input : Unit.Result->Inputs)
      if (auto Entry = Readers.find(Input.Path);
          Unit.IsRequested && Entry != Readers.end())
        Entry->second.push_back(Unit.Result);
}

/// A header is at hand if a source beside \p File reads it, or one that reads
/// \p File. It also is if \p Unit already reads a header beside it.
bool DistantChecks::isAtHand(StringRef Header, StringRef File,
                             const UnitResult &Unit) {
  auto [Entry, IsNew] = AtHand.try_emplace({Header, File.str(), &Unit});
  if (!IsNew)
    return Entry->second;
  // What is public must not come to need what is private.
  constexpr StringRef Public = "/include/";
  if (size_t At = File.rfind(Public);
      At != StringRef::npos &&
      !Header.starts_with(File.take_front(At + Public.size())))
    return false;
  // A header that only one part of a program reads may have definitions.
  std::set<StringRef> Parts;
  for (const UnitResult *Reader : Readers[Header])
    if (!Reader->Facts.DefinesMain)
      Parts.insert(Reader->File);
  auto IsNear = [&](const UnitResult *Reader) {
    return parent_path(Reader->File) == parent_path(File) ||
           reads(*Reader, File);
  };
  auto IsBesideHeader = [&](const InputFile &Input) {
    return Input.Path != Unit.File &&
           parent_path(Input.Path) == parent_path(Header);
  };
  // Other units may read a header without that neighbour.
  return Entry->second =
             Parts.size() > 1 &&
             (llvm::any_of(Readers[Header], IsNear) ||
              (File == Unit.File && llvm::any_of(Unit.Inputs, IsBesideHeader)));
}

static std::string filledIn(StringRef Text, StringRef Name) {
  return llvm::join(llvm::split(Text, FixCandidates::BlankName), Name);
}

static Fix filledIn(Fix Blank, const UsedCheck &Check) {
  // Such an edit keeps an argument aligned with the one on the line above.
  std::string Padding(FixCandidates::BlankName.size() + 1, ' ');
  for (Edit &Change : Blank.Edits)
    Change.Text = Change.Text == Padding
                      ? std::string(Check.Name.size() + 1, ' ')
                      : filledIn(Change.Text, Check.Name);
  Blank.Description = filledIn(Blank.Description, Check.Name);
  Blank.CheckName = Check.Name;
  Blank.Usage = {.Form = Check.Form};
  Blank.NeedsHeader = Check.Header;
  CheckEffects Own = std::exchange(Blank.Effects, Check.Effects);
  Blank.Effects.ReadsLastError = Own.ReadsLastError;
  Blank.Effects.ClearsLastError |= Own.ClearsLastError;
  return Blank;
}

void DistantChecks::fillBlanks(Finding &Found, const UnitResult &Unit) {
  FixCandidates &Fixes = Found.Fixes;
  std::vector<Fix> Blanks = std::exchange(Fixes.Blanks, {});
  for (const UsedCheck *Check : llvm::make_second_range(Checks)) {
    auto HasItsName = [&](const UsedCheck &Own) {
      return Own.Name == Check->Name;
    };
    if (Blanks.empty() ||
        filledIn(Blanks.front().Usage.Form, Check->Name) != Check->Form ||
        Check->Header == Found.Where.File ||
        llvm::any_of(
            Fixes.Candidates,
            [&](const Fix &Own) { return Own.CheckName == Check->Name; }) ||
        std::ranges::find_first_of(Check->ShadowedNames, Fixes.OperandNames) !=
            Check->ShadowedNames.end() ||
        !isAtHand(Check->Header, Found.Where.File, Unit) ||
        (llvm::any_of(Unit.UsedChecks, HasItsName) &&
         !reads(Unit, Check->Header)))
      continue;
    for (const Fix &Blank : Blanks)
      Fixes.Candidates.push_back(filledIn(Blank, *Check));
  }
}

} // namespace cutidy
