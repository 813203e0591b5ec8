#include "tool/engine/UnitScheduler.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/frontend/pch/PCHCache.h"
#include "tool/frontend/shortcuts/QuickParse.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cutidy {

/// Text that may never be saved does not push out the result for what is.
constexpr llvm::StringLiteral UnsavedSlot = " unsaved";

struct UnitScheduler::Task : Job {
  JobResult *Outcome = nullptr;
  std::string Key;

  const PrecompiledHeader *Header = nullptr;
  /// Roughly in milliseconds.
  size_t Cost = 0;
};

UnitScheduler::UnitScheduler(SchedulerOptions Given, DependencyScanner &Scanner)
    : Options(std::move(Given)), Scanner(Scanner),
      Headers(
          std::make_unique<PCHCache>(Options.Cache ? &*Options.Cache : nullptr,
                                     Options.Limits, Options.Observer)) {}

UnitScheduler::~UnitScheduler() = default;

// With the main file's hash in the key, each branch of a repository keeps its
// entries. The other files are known only from the entry itself.
std::string UnitScheduler::keyOf(const Job &Next,
                                 DependencyChecker &Disk) const {
  Encoder Key(Options.Root);
  Key.write(Next.Input->File);
  Key.write(Next.Input->Directory);
  Key.write(Next.Input->Command);
  Key.write(Next.Input->OnlyReportIn);
  Key.write(*Next.Options);
  Key.write(Disk.hashOf(Next.Input->File));
  return "unit " + Key.Bytes;
}

std::optional<JobResult>
UnitScheduler::lookUpCached(const std::string &Key,
                            DependencyChecker &Disk) const {
  for (const std::string &Slot : {Key, (Key + UnsavedSlot).str()})
    if (std::optional<Blob> Entry = Options.Cache->get(Slot))
      if (auto Earlier = decode<ParsedUnit>(Entry->Bytes, Options.Root);
          Earlier && Disk.isUpToDate(Earlier->Dependencies))
        return JobResult{std::move(Earlier->Result), "", /*IsFromCache=*/true};
  return std::nullopt;
}

/// The longest go first, so that no core waits for one at the end.
void UnitScheduler::schedule(std::vector<Task> &Tasks,
                             DependencyChecker &Disk) {
  constexpr size_t BytesPerMillisecond = 2000;
  std::vector<PCHRequest> Requests;
  for (Task &Next : Tasks) {
    const DependencyScan &Scan = Scanner.scan(Next.Input->scanInput());
    const CompileCommand &Command = Next.Input->Command;
    Requests.push_back(
        {PCHCommand(Command).Shared, precompilableIn(Scan, Command)});
    for (const ScannedInclude &Included : Scan.Files)
      Next.Cost += Included.File->size() / BytesPerMillisecond;
  }
  for (auto [Next, Request, Header] :
       llvm::zip(Tasks, Requests, Headers->provide(Requests, Disk))) {
    bool HasPrelude = Request.Shared.isGpuLanguage();
    Next.Header = Header;
    Next.Cost += parseCost(Request.Wanted, HasPrelude) -
                 (Header ? timeSaved(Header->Contents.Headers, Request.Wanted,
                                     HasPrelude)
                         : 0);
  }
  llvm::stable_sort(
      Tasks, [](const Task &A, const Task &B) { return A.Cost > B.Cost; });
}

llvm::Expected<std::string> UnitScheduler::work(const Task &Next,
                                                const Overlay &Unsaved) const {
  ParsedUnit Done{.Route = "in full"};
  if (llvm::Error Problem = Options.UseShortcuts
                                ? parseWithShortcuts(*Next.Input, *Next.Options,
                                                     Unsaved, Next.Header)
                                      .moveInto(Done)
                                : parseUnit(*Next.Input, *Next.Options, Unsaved)
                                      .moveInto(Done.Result))
    return Problem;
  return encode(Done, Options.Root);
}

void UnitScheduler::accept(const Task &Done, llvm::Expected<std::string> Answer,
                           const Overlay &Unsaved) {
  if (!Answer) {
    Done.Outcome->Failure = llvm::toString(Answer.takeError());
    return;
  }
  std::optional<ParsedUnit> Parsed = decode<ParsedUnit>(*Answer, Options.Root);
  if (!Parsed) {
    Done.Outcome->Failure = "its worker's answer was cut short";
    return;
  }
  Done.Outcome->Result = std::move(Parsed->Result);
  Options.Observer.trace(
      "parsed " + Done.Input->File + (Parsed->Route.empty() ? "" : " ") +
      Parsed->Route + ": " + llvm::join(Done.Input->Command.arguments(), " "));
  if (!Options.Cache)
    return;
  bool IsUnsaved = llvm::any_of(Parsed->Dependencies.Read,
                                [&](const FileDependencies::File &File) {
                                  return Unsaved.contains(File.RealPath);
                                });
  Options.Cache->put(IsUnsaved ? (Done.Key + UnsavedSlot).str() : Done.Key,
                     *Answer);
}

std::vector<JobResult> UnitScheduler::run(llvm::ArrayRef<Job> Jobs,
                                          const Overlay &Unsaved) {
  DependencyChecker Disk(fileSystemWithBuiltins(Unsaved));
  std::vector<JobResult> Results(Jobs.size());
  std::vector<Task> Tasks;
  for (auto [Next, Result] : llvm::zip(Jobs, Results)) {
    std::optional<JobResult> Known;
    std::string Key;
    if (Options.Provide)
      Known = Options.Provide(Next, Unsaved);
    if (!Known && Options.Cache) {
      Key = keyOf(Next, Disk);
      Known = lookUpCached(Key, Disk);
    }
    if (Known && Known->IsFromCache)
      Options.Observer.trace("cached " + Next.Input->File);
    if (Known)
      Result = std::move(*Known);
    else
      Tasks.push_back({Next, &Result, std::move(Key)});
  }
  if (Tasks.empty())
    return Results;

  if (Options.UseShortcuts)
    schedule(Tasks, Disk);
  size_t Finished = 0;
  runInWorkers(
      Tasks.size(), Options.Limits,
      [&](size_t Index) { return work(Tasks[Index], Unsaved); },
      [&](size_t Index, llvm::Expected<std::string> Answer) {
        accept(Tasks[Index], std::move(Answer), Unsaved);
        Options.Observer.progress(++Finished, Tasks.size(),
                                  Tasks[Index].Input->File);
      });
  if (Options.Cache)
    Options.Cache->trim();
  return Results;
}

} // namespace cutidy
