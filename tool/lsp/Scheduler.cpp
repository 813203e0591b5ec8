#include "tool/lsp/Scheduler.h"
#include "tool/support/Codec.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <poll.h>

using namespace std::chrono_literals;

namespace cutidy::lsp {

/// The delay after an edit can be short, since a later edit cancels the work
/// anyway.
constexpr auto EditDelay = 15ms;
/// The other open files wait for a pause in typing.
constexpr auto OthersDelay = 300ms;
constexpr auto PollInterval = 1s;

void Scheduler::textChanged(Document *Changed) {
  for (Document &Doc : llvm::make_second_range(Open))
    if (&Doc == Changed)
      Doc.Due = Clock::now() + EditDelay;
    else if (Doc.Published || !Doc.Due)
      Doc.Due = Clock::now() + OthersDelay;
  if (Running && !Running->OnFixed && !std::exchange(IsCancelled, true))
    Backend->cancel();
}

void Scheduler::diskChanged(Document *Only) {
  for (Document &Doc : llvm::make_second_range(Open))
    if (!Only || &Doc == Only) {
      Doc.DiskChanged = true;
      Doc.Due = Clock::now() + (Only ? EditDelay : OthersDelay);
    }
}

void Scheduler::fix(const Document &Target, std::vector<FindingKey> Chosen,
                    FixHandler OnFixed) {
  PendingFixes.push_back({.Uri = Target.Uri.uri().str(),
                          .Revision = Target.revision(),
                          .Chosen = std::move(Chosen),
                          .OnFixed = std::move(OnFixed)});
}

Document *Scheduler::documentOf(const Task &TheTask) {
  auto Found = Open.find(TheTask.Uri);
  return Found == Open.end() ? nullptr : &Found->second;
}

Document *Scheduler::earliestDue() {
  Document *First = nullptr;
  for (Document &Doc : llvm::make_second_range(Open))
    if (Doc.Due && (!First || Doc.Due < First->Due))
      First = &Doc;
  return First;
}

void Scheduler::pollDisk() {
  if (Clock::now() < NextPoll)
    return;
  for (Document &Doc : llvm::make_second_range(Open))
    if (!Doc.DiskChanged && Doc.hasChangedDependencies())
      diskChanged(&Doc);
  NextPoll = Clock::now() + PollInterval;
}

void Scheduler::startNext() {
  while (!Running && !PendingFixes.empty()) {
    Task TheTask = std::move(PendingFixes.front());
    PendingFixes.pop_front();
    start(std::move(TheTask));
  }
  if (Document *Doc = earliestDue();
      !Running && Doc && Doc->Due <= Clock::now()) {
    Doc->Due.reset();
    start({.Uri = Doc->Uri.uri().str(),
           .Revision = Doc->revision(),
           .DiskChanged = std::exchange(Doc->DiskChanged, false)});
  }
}

void Scheduler::start(Task TheTask) {
  Document *Target = documentOf(TheTask);
  if (!Target || Target->revision() != TheTask.Revision)
    return finish(std::move(TheTask), {.IsDropped = true});
  if (!Backend) {
    if (llvm::Error Problem = Subprocess::fork().moveInto(Backend))
      return finish(std::move(TheTask),
                    {.Problem = llvm::toString(std::move(Problem))});
    if (Backend->inChild())
      runBackend(*Backend, Defaults);
  }

  BackendRequest Request{.File = Target->Path,
                         .Workspace = Target->Workspace,
                         .DiskChanged = TheTask.DiskChanged,
                         .WantsFix = static_cast<bool>(TheTask.OnFixed),
                         .Chosen = TheTask.Chosen};
  // Through symbolic links, one file can be open twice. The target's text is
  // then the one to use.
  for (const Document &Doc : llvm::make_second_range(Open))
    if (&Doc == Target || Doc.Path != Target->Path)
      Request.Open.push_back({Doc.Path, Doc.source().text().str()});
  Backend->send(encode(Request));
  Running = std::move(TheTask);
  IsCancelled = false;
}

void Scheduler::receiveReply() {
  std::optional<BackendReply> Reply =
      decode<BackendReply>(Backend->receive().value_or(""));
  if (!Reply) {
    Backend.reset();
    Reply =
        BackendReply{.Problem = "the analysis crashed; it starts again with "
                                "the next change"};
  }
  if (std::optional<Task> TheTask = std::exchange(Running, std::nullopt))
    finish(std::move(*TheTask), std::move(*Reply));
}

void Scheduler::finish(Task TheTask, BackendReply Reply) {
  Document *Target = documentOf(TheTask);
  bool IsCurrent =
      Target && Target->revision() == TheTask.Revision && !Reply.IsDropped;
  if (TheTask.OnFixed)
    return TheTask.OnFixed(IsCurrent ? Target : nullptr, std::move(Reply));
  if (IsCurrent) {
    Target->setAnalysis(std::move(Reply));
    Publish(*Target);
  } else if (Target && !Target->Due) {
    Target->Due = Clock::now() + 2 * EditDelay;
  }
}

void Scheduler::runUntilInput(int Descriptor) {
  while (true) {
    if (!Running)
      pollDisk();
    startNext();
    int TimeoutMs = -1;
    if (!Running && !Open.empty()) {
      const Document *Doc = earliestDue();
      Clock::duration Remaining =
          (Doc ? std::min(*Doc->Due, NextPoll) : NextPoll) - Clock::now();
      TimeoutMs = std::chrono::ceil<std::chrono::milliseconds>(
                      std::max(Remaining, Clock::duration::zero()))
                      .count();
    }
    std::array<pollfd, 2> Descriptors = {
        {{.fd = Descriptor, .events = POLLIN},
         {.fd = Backend ? Backend->descriptor() : -1, .events = POLLIN}}};
    poll(Descriptors.data(), Descriptors.size(), TimeoutMs);
    // The editor's input goes first, since it may make the backend's reply
    // outdated.
    if (Descriptors[0].revents)
      return;
    if (Descriptors[1].revents)
      receiveReply();
  }
}

} // namespace cutidy::lsp
