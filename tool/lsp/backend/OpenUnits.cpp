#include "tool/lsp/backend/OpenUnits.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;

namespace cutidy::lsp {

/// Each paused parse keeps the whole AST of its headers in memory.
constexpr unsigned MaxPausedParses = 4;
/// Each change of a unit's flags leaves an unused entry behind.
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

bool OpenUnits::update(Entry &Cached, const Job &UnitJob, const Overlay &Open,
                       const WorkerLimits &Limits) {
  // This loops because a parse that was paused earlier may turn out to have
  // read outdated text, and must then be started again.
  for (bool IsFresh = false; !Interrupter.hasMessage();) {
    std::string Edited = Cached.Owner;
    if (Cached.Result) {
      std::vector<std::string> Changed = changedFiles(*Cached.Result, Open);
      if (Changed.empty() || IsFresh)
        return true;
      if (Changed.size() == 1 && Open.contains(Changed.front()))
        Edited = Changed.front();
      else
        Cached.Parse.reset();
    }
    StringRef Text = Open.at(Edited);
    IsFresh = !Cached.Parse || Cached.Parse->edited() != Edited ||
              !Cached.Parse->canContinueWith(Text) ||
              !Cached.Parse->seesAllFiles(Open);
    if (IsFresh) {
      TranslationUnit Unfiltered = *UnitJob.Input;
      Unfiltered.OnlyReportIn.clear();
      Cached.Parse.emplace(Unfiltered, *UnitJob.Options, Open, Edited,
                           Limits.PerTask);
    }
    if (std::optional<UnitResult> Result =
            Cached.Parse->finish(Text, Interrupter))
      Cached.Result = std::move(Result);
    else if (IsFresh || Cached.Parse->canContinueWith(Text))
      return false;
  }
  return false;
}

std::optional<JobResult> OpenUnits::resultOf(const Job &UnitJob,
                                             const Overlay &Open,
                                             const WorkerLimits &Limits) {
  JobResult Cancelled{.Failure = "the text has changed again"};
  if (Interrupter.hasMessage())
    return Cancelled;
  const TranslationUnit &Input = *UnitJob.Input;
  std::string Key = encode(Input.File) + encode(Input.Directory) +
                    encode(Input.Command) + encode(*UnitJob.Options);
  auto Cached = llvm::find_if(
      Entries, [&](const Entry &Other) { return Other.Key == Key; });
  if (Cached == Entries.end()) {
    StringRef Owner = ownerOf(Input, Open);
    if (Owner.empty())
      return std::nullopt;
    Cached = Entries.insert(Entries.begin(), Entry{Key, Owner.str()});
  } else if (Cached->Result &&
             llvm::is_contained(changedFiles(*Cached->Result, Open),
                                ownerOf(Input, Open))) {
    Entries.splice(Entries.begin(), Entries, Cached);
  }

  std::optional<JobResult> Result;
  if (update(*Cached, UnitJob, Open, Limits))
    Result = JobResult{.Result = *Cached->Result};
  else if (Interrupter.hasMessage())
    Result = Cancelled;
  limitMemory();
  return Result;
}

void OpenUnits::limitMemory() {
  if (Entries.size() > MaxEntries)
    Entries.pop_back();
  unsigned Paused = 0;
  for (Entry &Cached : Entries)
    if (Cached.Parse && ++Paused > MaxPausedParses)
      Cached.Parse.reset();
}

void OpenUnits::dropOutdated(const Overlay &Open, bool DiskChanged) {
  auto IsOutdated = [&](const UnitResult &Result) {
    return !Result.Coverage.MissingHeaders.empty() ||
           llvm::any_of(Result.Inputs, [&](const InputFile &Input) {
             return Input.IsSystem && !isCurrent(Input, Open);
           });
  };
  Entries.remove_if([&](const Entry &Cached) {
    return !Open.contains(Cached.Owner) ||
           (DiskChanged && (!Cached.Result || IsOutdated(*Cached.Result)));
  });
}

} // namespace cutidy::lsp
