#include "tool/lsp/Scheduler.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <poll.h>

using namespace std::chrono_literals;

namespace cutidy::lsp {

/// Short, since a later edit cancels the work anyway.
constexpr auto EditDelay = 15ms;
/// The other open files wait for a pause in typing.
constexpr auto OthersDelay = 300ms;
constexpr auto WatchInterval = 1s;

void Scheduler::textChanged(Document *Changed) {
  for (Document &Next : llvm::make_second_range(Open))
    if (&Next == Changed)
      Next.Due = Clock::now() + EditDelay;
    else if (Next.Published || !Next.Due)
      Next.Due = Clock::now() + OthersDelay;
  if (Running && !Running->Done && !std::exchange(IsCancelled, true))
    Backend->cancel();
}

void Scheduler::diskChanged(Document *Only) {
  for (Document &Next : llvm::make_second_range(Open))
    if (!Only || &Next == Only) {
      Next.DiskChanged = true;
      Next.Due = Clock::now() + (Only ? EditDelay : OthersDelay);
    }
}

void Scheduler::fix(const Document &Target, std::vector<FindingKey> Chosen,
                    FixHandler Done) {
  Fixes.push_back({.Uri = Target.Uri.uri().str(),
                   .Revision = Target.revision(),
                   .Chosen = std::move(Chosen),
                   .Done = std::move(Done)});
}

Document *Scheduler::documentOf(const Task &Work) {
  auto Found = Open.find(Work.Uri);
  return Found == Open.end() ? nullptr : &Found->second;
}

Document *Scheduler::mostUrgent() {
  Document *First = nullptr;
  for (Document &Next : llvm::make_second_range(Open))
    if (Next.Due && (!First || Next.Due < First->Due))
      First = &Next;
  return First;
}

void Scheduler::watchDisk() {
  if (Clock::now() < NextWatch)
    return;
  for (Document &Next : llvm::make_second_range(Open))
    if (!Next.DiskChanged && Next.restsOnChangedFiles())
      diskChanged(&Next);
  NextWatch = Clock::now() + WatchInterval;
}

void Scheduler::startNext() {
  while (!Running && !Fixes.empty()) {
    Task Work = std::move(Fixes.front());
    Fixes.pop_front();
    start(std::move(Work));
  }
  if (Document *Next = mostUrgent();
      !Running && Next && Next->Due <= Clock::now()) {
    Next->Due.reset();
    start({.Uri = Next->Uri.uri().str(),
           .Revision = Next->revision(),
           .DiskChanged = std::exchange(Next->DiskChanged, false)});
  }
}

void Scheduler::start(Task Work) {
  Document *Target = documentOf(Work);
  if (!Target || Target->revision() != Work.Revision)
    return finish(std::move(Work), {.IsDropped = true});
  if (!Backend) {
    if (llvm::Error Problem = Subprocess::fork().moveInto(Backend))
      return finish(std::move(Work),
                    {.Problem = llvm::toString(std::move(Problem))});
    if (Backend->inChild())
      runBackend(*Backend, Defaults);
  }

  BackendRequest Asked{.File = Target->Path,
                       .Workspace = Target->Workspace,
                       .DiskChanged = Work.DiskChanged,
                       .WantsFix = static_cast<bool>(Work.Done),
                       .Chosen = Work.Chosen};
  // Through links, one file can be open twice.
  for (const Document &Next : llvm::make_second_range(Open))
    if (&Next == Target || Next.Path != Target->Path)
      Asked.Open.push_back({Next.Path, Next.source().text().str()});
  Backend->send(encode(Asked));
  Running = std::move(Work);
  IsCancelled = false;
}

void Scheduler::collect() {
  std::optional<BackendReply> Answer =
      decode<BackendReply>(Backend->receive().value_or(""));
  if (!Answer) {
    Backend.reset();
    Answer =
        BackendReply{.Problem = "the analysis crashed; it starts again with "
                                "the next change"};
  }
  if (std::optional<Task> Work = std::exchange(Running, std::nullopt))
    finish(std::move(*Work), std::move(*Answer));
}

void Scheduler::finish(Task Work, BackendReply Answer) {
  Document *Target = documentOf(Work);
  bool IsCurrent =
      Target && Target->revision() == Work.Revision && !Answer.IsDropped;
  if (Work.Done)
    return Work.Done(IsCurrent ? Target : nullptr, std::move(Answer));
  if (IsCurrent) {
    Target->accept(std::move(Answer));
    Show(*Target);
  } else if (Target && !Target->Due) {
    Target->Due = Clock::now() + 2 * EditDelay;
  }
}

void Scheduler::runUntilInput(int Descriptor) {
  while (true) {
    if (!Running)
      watchDisk();
    startNext();
    int Wait = -1;
    if (!Running && !Open.empty()) {
      const Document *Next = mostUrgent();
      Clock::duration Left =
          (Next ? std::min(*Next->Due, NextWatch) : NextWatch) - Clock::now();
      Wait = std::chrono::ceil<std::chrono::milliseconds>(
                 std::max(Left, Clock::duration::zero()))
                 .count();
    }
    std::array<pollfd, 2> Sources = {
        {{.fd = Descriptor, .events = POLLIN},
         {.fd = Backend ? Backend->descriptor() : -1, .events = POLLIN}}};
    poll(Sources.data(), Sources.size(), Wait);
    // The editor goes first: it may have outdated the verdict.
    if (Sources[0].revents)
      return;
    if (Sources[1].revents)
      collect();
  }
}

} // namespace cutidy::lsp
