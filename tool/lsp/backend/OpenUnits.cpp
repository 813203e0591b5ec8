#include "tool/lsp/backend/OpenUnits.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace cutidy::lsp {

/// A paused parse holds its headers' whole syntax tree.
constexpr unsigned MaxPausedParses = 4;
/// Changes of flags leave entries behind.
constexpr unsigned MaxEntries = 128;

static bool isCurrent(const InputFile &Input, const Overlay &Open) {
  if (auto Text = Open.find(Input.Path); Text != Open.end())
    return llvm::xxh3_64bits(Text->second) == Input.Hash;
  auto Saved = llvm::MemoryBuffer::getFileAsStream(Input.Path);
  return Saved && llvm::xxh3_64bits((*Saved)->getBuffer()) == Input.Hash;
}

static std::vector<std::string> changedFiles(const UnitResult &Result,
                                             const Overlay &Open) {
  std::vector<std::string> Changed;
  for (const InputFile &Input : Result.Inputs)
    if ((!Input.IsSystem || Open.contains(Input.Path)) &&
        !isCurrent(Input, Open))
      Changed.push_back(Input.Path);
  return Changed;
}

static StringRef ownerOf(const TranslationUnit &Input, const Overlay &Open) {
  if (Open.contains(Input.File))
    return Input.File;
  for (StringRef Header : Input.OnlyReportIn)
    if (Open.contains(Header))
      return Header;
  return {};
}

bool OpenUnits::update(Entry &Known, const Job &Work, const Overlay &Open,
                       const WorkerLimits &Limits) {
  // A parse that was paused earlier can prove to have read outdated text.
  for (bool IsFresh = false; !Interrupter.hasMessage();) {
    std::string Edited = Known.Owner;
    if (Known.Result) {
      std::vector<std::string> Changed = changedFiles(*Known.Result, Open);
      if (Changed.empty() || IsFresh)
        return true;
      if (Changed.size() == 1 && Open.contains(Changed.front()))
        Edited = Changed.front();
      else
        Known.Parse.reset();
    }
    StringRef Text = Open.at(Edited);
    IsFresh = !Known.Parse || Known.Parse->edited() != Edited ||
              !Known.Parse->canContinueWith(Text) ||
              !Known.Parse->canFind(Open);
    if (IsFresh) {
      TranslationUnit Whole = *Work.Input;
      Whole.OnlyReportIn.clear();
      Known.Parse.emplace(Whole, *Work.Options, Open, Edited, Limits.PerTask);
    }
    if (std::optional<UnitResult> Result =
            Known.Parse->finish(Text, Interrupter))
      Known.Result = std::move(Result);
    else if (IsFresh || Known.Parse->canContinueWith(Text))
      return false;
  }
  return false;
}

std::optional<JobResult> OpenUnits::resultOf(const Job &Work,
                                             const Overlay &Open,
                                             const WorkerLimits &Limits) {
  JobResult Dropped{.Failure = "the text has changed again"};
  if (Interrupter.hasMessage())
    return Dropped;
  const TranslationUnit &Input = *Work.Input;
  std::string Key = encode(Input.File) + encode(Input.Directory) +
                    encode(Input.Command) + encode(*Work.Options);
  auto Known = llvm::find_if(
      Entries, [&](const Entry &Other) { return Other.Key == Key; });
  if (Known == Entries.end()) {
    StringRef Owner = ownerOf(Input, Open);
    if (Owner.empty())
      return std::nullopt;
    Known = Entries.insert(Entries.begin(), Entry{Key, Owner.str()});
  } else if (Known->Result &&
             llvm::is_contained(changedFiles(*Known->Result, Open),
                                ownerOf(Input, Open))) {
    Entries.splice(Entries.begin(), Entries, Known);
  }

  std::optional<JobResult> Answer;
  if (update(*Known, Work, Open, Limits))
    Answer = JobResult{.Result = *Known->Result};
  else if (Interrupter.hasMessage())
    Answer = Dropped;
  limitMemory();
  return Answer;
}

void OpenUnits::limitMemory() {
  if (Entries.size() > MaxEntries)
    Entries.pop_back();
  unsigned Paused = 0;
  for (Entry &Known : Entries)
    if (Known.Parse && ++Paused > MaxPausedParses)
      Known.Parse.reset();
}

void OpenUnits::tidy(const Overlay &Open, bool DiskChanged) {
  auto IsOutdated = [&](const UnitResult &Result) {
    return !Result.Coverage.MissingHeaders.empty() ||
           llvm::any_of(Result.Inputs, [&](const InputFile &Input) {
             return Input.IsSystem && !isCurrent(Input, Open);
           });
  };
  Entries.remove_if([&](const Entry &Known) {
    return !Open.contains(Known.Owner) ||
           (DiskChanged && (!Known.Result || IsOutdated(*Known.Result)));
  });
}

} // namespace cutidy::lsp
