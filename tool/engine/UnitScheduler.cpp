#include "tool/engine/UnitScheduler.h"
#include "tool/frontend/pch/PCHCache.h"
#include "tool/frontend/shortcuts/QuickParse.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cutidy {

/// Text that may never be saved does not push out the result for what is.
constexpr llvm::StringLiteral UnsavedSlot = " unsaved";

struct Analyser::Task : Job {
  JobResult *Outcome = nullptr;
  std::string Key;
  const UnitSurvey *Survey = nullptr;
  const Precompiled *Header = nullptr;
  /// Roughly in milliseconds.
  size_t Cost = 0;
};

Analyser::Analyser(AnalyserOptions Given)
    : Options(std::move(Given)), Texts(std::make_unique<Surveyor>()),
      Headers(std::make_unique<PrecompiledPool>(
          Options.Cache ? &*Options.Cache : nullptr, Options.Limits,
          Options.Watch)) {}

Analyser::~Analyser() = default;

// With the main file's hash in the key, each branch of a repository keeps its
// entries. The other files are known only from the entry itself.
std::string Analyser::keyOf(const Job &Next, FootprintChecker &Disk) const {
  Encoder Key(Options.Root);
  Key.write(*Next.Input);
  Key.write(*Next.Options);
  Key.write(Disk.hashOf(Next.Input->File));
  return "unit " + Key.Bytes;
}

std::optional<JobResult> Analyser::recall(const std::string &Key,
                                          FootprintChecker &Disk) const {
  for (const std::string &Slot : {Key, (Key + UnsavedSlot).str()})
    if (std::optional<Blob> Entry = Options.Cache->get(Slot))
      if (auto Earlier = decode<Analysis>(Entry->Bytes, Options.Root);
          Earlier && Disk.holds(Earlier->Basis))
        return JobResult{std::move(Earlier->Result), "", /*IsFromCache=*/true};
  return std::nullopt;
}

/// The longest go first, so that no core waits for one at the end.
void Analyser::schedule(std::vector<Task> &Tasks, FootprintChecker &Disk) {
  constexpr size_t BytesPerMillisecond = 2000;
  auto Surveys = llvm::map_to_vector(Tasks, [&](Task &Next) {
    return Next.Survey = &Texts->survey(*Next.Input);
  });
  std::vector<const Precompiled *> Best = Headers->provide(Surveys, Disk);
  for (auto [Next, Header] : llvm::zip(Tasks, Best)) {
    bool IsCuda = Next.Survey->Command.IsCuda;
    Next.Header = Header;
    HeaderList Wanted = hoistableIn(*Next.Survey);
    Next.Cost =
        parseCost(Wanted, IsCuda) -
        (Header ? timeSaved(Header->Contents.Headers, Wanted, IsCuda) : 0);
    for (const SurveyedFile *File : Next.Survey->Files)
      Next.Cost += File->Text.size() / BytesPerMillisecond;
  }
  llvm::stable_sort(
      Tasks, [](const Task &A, const Task &B) { return A.Cost > B.Cost; });
}

llvm::Expected<std::string> Analyser::work(const Task &Next,
                                           const Overlay &Unsaved) const {
  Analysis Done{.Route = "in full"};
  if (llvm::Error Problem =
          Options.UseShortcuts
              ? analyseQuickly(*Next.Input, *Next.Options, Unsaved,
                               Next.Survey->Command, Next.Header)
                    .moveInto(Done)
              : analyse(*Next.Input, *Next.Options, Unsaved)
                    .moveInto(Done.Result))
    return Problem;
  return encode(Done, Options.Root);
}

void Analyser::accept(const Task &Done, llvm::Expected<std::string> Answer,
                      const Overlay &Unsaved) {
  if (!Answer) {
    Done.Outcome->Failure = llvm::toString(Answer.takeError());
    return;
  }
  std::optional<Analysis> Parsed = decode<Analysis>(*Answer, Options.Root);
  if (!Parsed) {
    Done.Outcome->Failure = "its worker's answer was cut short";
    return;
  }
  Done.Outcome->Result = std::move(Parsed->Result);
  Options.Watch.trace("parsed " + Done.Input->File +
                      (Parsed->Route.empty() ? "" : " ") + Parsed->Route +
                      ": " + llvm::join(Done.Input->Arguments, " "));
  if (!Options.Cache)
    return;
  bool IsUnsaved =
      llvm::any_of(Parsed->Basis.Read, [&](const Footprint::File &File) {
        return Unsaved.contains(File.RealPath);
      });
  Options.Cache->put(IsUnsaved ? (Done.Key + UnsavedSlot).str() : Done.Key,
                     *Answer);
}

std::vector<JobResult> Analyser::run(llvm::ArrayRef<Job> Jobs,
                                     const Overlay &Unsaved) {
  FootprintChecker Disk(Unsaved);
  std::vector<JobResult> Results(Jobs.size());
  std::vector<Task> Tasks;
  for (auto [Next, Result] : llvm::zip(Jobs, Results)) {
    std::optional<JobResult> Known;
    std::string Key;
    if (Options.Provide)
      Known = Options.Provide(Next, Unsaved);
    if (!Known && Options.Cache) {
      Key = keyOf(Next, Disk);
      Known = recall(Key, Disk);
    }
    if (Known && Known->IsFromCache)
      Options.Watch.trace("cached " + Next.Input->File);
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
        Options.Watch.progress(++Finished, Tasks.size(),
                               Tasks[Index].Input->File);
      });
  if (Options.Cache)
    Options.Cache->trim();
  return Results;
}

} // namespace cutidy
