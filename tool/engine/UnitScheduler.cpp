#include "tool/engine/UnitScheduler.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/frontend/ParseUnit.h"
#include "tool/frontend/pch/PCHCache.h"
#include "tool/frontend/shortcuts/QuickParse.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/StringExtras.h"

namespace cutidy {

/// The suffix of the cache key for a result that depends on unsaved text. It
/// keeps that result from replacing the one for the text on disk.
constexpr llvm::StringLiteral UnsavedSlot = " unsaved";

struct UnitScheduler::Task : Job {
  JobResult *Output = nullptr;
  std::string Key;

  const PrecompiledHeader *Header = nullptr;
  /// The estimated time of the parse, in milliseconds.
  size_t Cost = 0;
};

UnitScheduler::UnitScheduler(SchedulerOptions Opts, DependencyScanner &Scanner)
    : Options(std::move(Opts)), Scanner(Scanner),
      PCHs(std::make_unique<PCHCache>(Options.Cache ? &*Options.Cache : nullptr,
                                      Options.Limits, Options.Observer)) {}

UnitScheduler::~UnitScheduler() = default;

// The key has the main file's hash, so that each branch of a repository keeps
// its own entries. The included files are not known before the parse, so the
// entry lists them and lookUpCached() checks them.
std::string UnitScheduler::keyOf(const Job &UnitJob,
                                 DependencyChecker &Checker) const {
  Encoder Key(Options.Root);
  Key.write(UnitJob.Input->File);
  Key.write(UnitJob.Input->Directory);
  Key.write(UnitJob.Input->Command);
  Key.write(UnitJob.Input->OnlyReportIn);
  Key.write(*UnitJob.Options);
  Key.write(Checker.hashOf(UnitJob.Input->File));
  return "unit " + Key.Bytes;
}

std::optional<JobResult>
UnitScheduler::lookUpCached(const std::string &Key,
                            DependencyChecker &Checker) const {
  for (const std::string &Slot : {Key, (Key + UnsavedSlot).str()})
    if (std::optional<Blob> Entry = Options.Cache->get(Slot))
      if (auto Cached = decode<ParsedUnit>(Entry->Bytes, Options.Root);
          Cached && Checker.isUpToDate(Cached->Dependencies))
        return JobResult{std::move(Cached->Result), "", /*IsFromCache=*/true};
  return std::nullopt;
}

/// Gives each task its precompiled header, if any. Then sorts the longest
/// parses to the front, so that no core is left waiting for one at the end.
void UnitScheduler::schedule(std::vector<Task> &Tasks,
                             DependencyChecker &Checker) {
  constexpr size_t BytesPerMillisecond = 2000;
  std::vector<PCHRequest> Requests;
  for (Task &ParseTask : Tasks) {
    const DependencyScan &Scan = Scanner.scan(ParseTask.Input->scanInput());
    const CompileCommand &Command = ParseTask.Input->Command;
    Requests.push_back(
        {PCHCommand(Command).Shared, precompilableHeaders(Scan, Command)});
    for (const ScannedInclude &Included : Scan.Files)
      ParseTask.Cost += Included.File->size() / BytesPerMillisecond;
  }
  for (auto [ParseTask, Request, Header] :
       llvm::zip(Tasks, Requests, PCHs->getOrBuild(Requests, Checker))) {
    bool HasPrelude = Request.Shared.isGpuLanguage();
    ParseTask.Header = Header;
    ParseTask.Cost += parseCost(Request.Wanted, HasPrelude) -
                      (Header ? timeSaved(Header->Contents.Headers,
                                          Request.Wanted, HasPrelude)
                              : 0);
  }
  llvm::stable_sort(
      Tasks, [](const Task &A, const Task &B) { return A.Cost > B.Cost; });
}

/// Runs in a worker process, and returns the encoded ParsedUnit.
llvm::Expected<std::string>
UnitScheduler::parseInWorker(const Task &ParseTask,
                             const Overlay &Unsaved) const {
  ParsedUnit Parsed{.ShortcutSummary = "in full"};
  if (llvm::Error Problem =
          Options.UseShortcuts
              ? parseWithShortcuts(*ParseTask.Input, *ParseTask.Options,
                                   Unsaved, ParseTask.Header)
                    .moveInto(Parsed)
              : parseUnit(*ParseTask.Input, *ParseTask.Options, Unsaved)
                    .moveInto(Parsed.Result))
    return Problem;
  return encode(Parsed, Options.Root);
}

/// Decodes a worker's reply into the task's result, and caches it.
void UnitScheduler::handleReply(const Task &ParseTask,
                                llvm::Expected<std::string> Reply,
                                const Overlay &Unsaved) {
  if (!Reply) {
    ParseTask.Output->Failure = llvm::toString(Reply.takeError());
    return;
  }
  std::optional<ParsedUnit> Parsed = decode<ParsedUnit>(*Reply, Options.Root);
  if (!Parsed) {
    ParseTask.Output->Failure = "its worker's answer was cut short";
    return;
  }
  ParseTask.Output->Result = std::move(Parsed->Result);
  Options.Observer.trace("parsed " + ParseTask.Input->File +
                         (Parsed->ShortcutSummary.empty() ? "" : " ") +
                         Parsed->ShortcutSummary + ": " +
                         llvm::join(ParseTask.Input->Command.arguments(), " "));
  if (!Options.Cache)
    return;
  bool IsUnsaved = llvm::any_of(Parsed->Dependencies.Read,
                                [&](const FileDependencies::File &File) {
                                  return Unsaved.contains(File.RealPath);
                                });
  Options.Cache->put(
      IsUnsaved ? (ParseTask.Key + UnsavedSlot).str() : ParseTask.Key, *Reply);
}

std::vector<JobResult> UnitScheduler::run(llvm::ArrayRef<Job> Jobs,
                                          const Overlay &Unsaved) {
  DependencyChecker Checker(fileSystemWithBuiltins(Unsaved));
  std::vector<JobResult> Results(Jobs.size());
  std::vector<Task> Tasks;
  for (auto [UnitJob, Result] : llvm::zip(Jobs, Results)) {
    std::optional<JobResult> Ready;
    std::string Key;
    if (Options.Provider)
      Ready = Options.Provider(UnitJob, Unsaved);
    if (!Ready && Options.Cache) {
      Key = keyOf(UnitJob, Checker);
      Ready = lookUpCached(Key, Checker);
    }
    if (Ready && Ready->IsFromCache)
      Options.Observer.trace("cached " + UnitJob.Input->File);
    if (Ready)
      Result = std::move(*Ready);
    else
      Tasks.push_back({UnitJob, &Result, std::move(Key)});
  }
  if (Tasks.empty())
    return Results;

  if (Options.UseShortcuts)
    schedule(Tasks, Checker);
  size_t Finished = 0;
  runInWorkers(
      Tasks.size(), Options.Limits,
      [&](size_t Index) { return parseInWorker(Tasks[Index], Unsaved); },
      [&](size_t Index, llvm::Expected<std::string> Reply) {
        handleReply(Tasks[Index], std::move(Reply), Unsaved);
        Options.Observer.progress(++Finished, Tasks.size(),
                                  Tasks[Index].Input->File);
      });
  if (Options.Cache)
    Options.Cache->trim();
  return Results;
}

} // namespace cutidy
