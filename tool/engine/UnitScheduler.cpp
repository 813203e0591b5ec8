#include "tool/engine/UnitScheduler.h"
#include "tool/engine/Batches.h"
#include "tool/engine/ResultCache.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/frontend/ParseUnit.h"
#include "tool/frontend/pch/PCHCache.h"
#include "tool/frontend/shortcuts/QuickParse.h"
#include "tool/support/Codec.h"
#include "tool/support/WorkerProcess.h"
#include "llvm/ADT/StringExtras.h"

namespace cutidy {

struct UnitScheduler::Task : ParseTask {
  JobResult *Output = nullptr;
  bool IsDone = false;
};

/// One unit's share of a batch's work.
struct PartialReply {
  size_t Task = 0;
  std::string Reply;
};

UnitScheduler::UnitScheduler(SchedulerOptions Opts, DependencyScanner &Scanner)
    : Options(std::move(Opts)), Scanner(Scanner),
      PCHs(std::make_unique<PCHCache>(Options.Cache ? &*Options.Cache : nullptr,
                                      Options.Limits, Options.Observer)) {}

UnitScheduler::~UnitScheduler() = default;

/// Gives each task its precompiled header, if any, and its cost.
std::vector<Batch> UnitScheduler::schedule(std::vector<Task> &Tasks,
                                           llvm::ArrayRef<Job> MayFollow,
                                           DependencyChecker &Checker) {
  constexpr size_t BytesPerMillisecond = 2000;
  auto RequestOf = [&](const TranslationUnit &Input,
                       const DependencyScan &Scan) {
    return PCHRequest{PCHCommand(Input.Command).Shared,
                      precompilableHeaders(Scan, Input.Command)};
  };
  std::vector<PCHRequest> Requests, Possible;
  for (Task &Own : Tasks) {
    const DependencyScan &Scan = Scanner.scan(Own.Input->scanInput());
    Requests.push_back(RequestOf(*Own.Input, Scan));
    Own.Start = {nullptr, !Scan.traits().LaunchesOnDevice};
    for (const ScannedInclude &Included : Scan.Files)
      Own.Cost += Included.File->size() / BytesPerMillisecond;
  }
  for (const Job &Later : MayFollow)
    Possible.push_back(
        RequestOf(*Later.Input, Scanner.scan(Later.Input->scanInput())));
  for (auto [Own, Request, Header] : llvm::zip(
           Tasks, Requests, PCHs->getOrBuild(Requests, Possible, Checker))) {
    bool HasPrelude = Request.Shared.isGpuLanguage();
    Own.Start.Header = Header;
    Own.Cost += parseCost(Request.Wanted, HasPrelude) -
                (Header ? timeSaved(Header->Contents.Headers, Request.Wanted,
                                    HasPrelude)
                        : 0);
  }
  return makeBatches(llvm::to_vector_of<ParseTask>(Tasks), Scanner,
                     Options.Limits.workerCount());
}

/// Runs in a worker process, and returns the encoded ParsedUnit.
llvm::Expected<std::string>
UnitScheduler::parseAlone(const Task &Own, const Overlay &Unsaved) const {
  ParsedUnit Parsed{.ShortcutSummary = "in full"};
  if (llvm::Error Problem =
          Options.UseShortcuts
              ? parseWithShortcuts(*Own.Input, *Own.Options, Unsaved, Own.Start)
                    .moveInto(Parsed)
              : parseUnit(*Own.Input, *Own.Options, Unsaved)
                    .moveInto(Parsed.Result))
    return Problem;
  return encode(Parsed, Options.Root);
}

/// Runs in a worker process, and sends a PartialReply for each unit that could
/// be parsed in this way.
void UnitScheduler::parseTogether(const Batch &Group, const Task &First,
                                  const Overlay &Unsaved) const {
  SharedParse Shared(Group.Units, Options.Limits.PerTask);
  std::optional<ParsedUnit> Parsed =
      llvm::expectedToOptional(parseWithShortcuts(
          Shared.input(), *First.Options, Unsaved, First.Start, &Shared));
  if (std::optional<size_t> Unit = Shared.parsedUnit(); Unit && Parsed)
    sendPartialResult(encode(
        PartialReply{Group.Tasks[*Unit], encode(*Parsed, Options.Root)}));
}

/// Decodes a worker's reply into the task's result, and caches it.
void UnitScheduler::handleReply(const Task &Own,
                                llvm::Expected<std::string> Reply,
                                ResultCache *Cached) const {
  if (!Reply) {
    Own.Output->Failure = llvm::toString(Reply.takeError());
    return;
  }
  std::optional<ParsedUnit> Parsed = decode<ParsedUnit>(*Reply, Options.Root);
  if (!Parsed) {
    Own.Output->Failure = "its worker's answer was cut short";
    return;
  }
  Own.Output->Result = std::move(Parsed->Result);
  Options.Observer.trace("parsed " + Own.Input->File +
                         (Parsed->ShortcutSummary.empty() ? "" : " ") +
                         Parsed->ShortcutSummary + ": " +
                         llvm::join(Own.Input->Command.arguments(), " "));
  if (Cached)
    Cached->put(*Own.Input, *Own.Options, Own.Start.Header, *Parsed, *Reply);
}

void UnitScheduler::runBatches(llvm::ArrayRef<Batch> Batches,
                               llvm::MutableArrayRef<Task> Tasks,
                               const Overlay &Unsaved,
                               ResultCache *Cached) const {
  size_t Finished = llvm::count_if(Tasks, std::mem_fn(&Task::IsDone));
  auto Finish = [&](Task &Own, llvm::Expected<std::string> Reply) {
    handleReply(Own, std::move(Reply), Cached);
    Own.IsDone = true;
    Options.Observer.progress(++Finished, Tasks.size(), Own.Input->File);
  };
  runInWorkers(
      Batches.size(), Options.Limits,
      [&](size_t Index) -> llvm::Expected<std::string> {
        const Batch &Group = Batches[Index];
        if (Group.Tasks.size() == 1)
          return parseAlone(Tasks[Group.Tasks.front()], Unsaved);
        parseTogether(Group, Tasks[Group.Tasks.front()], Unsaved);
        return "";
      },
      [&](size_t Index, llvm::Expected<std::string> Reply) {
        if (Batches[Index].Tasks.size() == 1)
          Finish(Tasks[Batches[Index].Tasks.front()], std::move(Reply));
        else
          llvm::consumeError(Reply.takeError());
      },
      [&](size_t, llvm::StringRef Bytes) {
        if (std::optional<PartialReply> Part = decode<PartialReply>(Bytes))
          Finish(Tasks[Part->Task], std::move(Part->Reply));
      });
}

std::vector<JobResult> UnitScheduler::run(llvm::ArrayRef<Job> Jobs,
                                          const Overlay &Unsaved,
                                          llvm::ArrayRef<Job> MayFollow) {
  DependencyChecker Checker(fileSystemWithBuiltins(Unsaved));
  std::unique_ptr<ResultCache> Cached;
  if (Options.Cache)
    Cached = std::make_unique<ResultCache>(*Options.Cache, Options.Root,
                                           Unsaved, Checker);
  std::vector<JobResult> Results(Jobs.size());
  std::vector<Task> Tasks;
  for (auto [UnitJob, Result] : llvm::zip(Jobs, Results)) {
    std::optional<JobResult> Ready;
    if (Options.Provider)
      Ready = Options.Provider(UnitJob, Unsaved);
    if (!Ready && Cached)
      if (auto Stored = Cached->get(*UnitJob.Input, *UnitJob.Options)) {
        Ready = {std::move(*Stored)};
        Options.Observer.trace("cached " + UnitJob.Input->File);
      }
    if (Ready)
      Result = std::move(*Ready);
    else
      Tasks.push_back({{UnitJob.Input, UnitJob.Options}, &Result});
  }
  if (Tasks.empty())
    return Results;

  if (Options.UseShortcuts)
    runBatches(schedule(Tasks, MayFollow, Checker), Tasks, Unsaved,
               Cached.get());
  // A unit that a batch has lost gets a worker of its own, which also tells
  // whether it is the one that crashes or hangs.
  std::vector<Batch> Rest;
  for (auto [Index, Own] : llvm::enumerate(Tasks))
    if (!Own.IsDone)
      Rest.push_back({.Tasks = {Index}});
  runBatches(Rest, Tasks, Unsaved, Cached.get());
  if (Options.Cache)
    Options.Cache->trim();
  return Results;
}

} // namespace cutidy
