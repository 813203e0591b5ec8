#include "tool/engine/Batches.h"
#include "tool/frontend/pch/PCHSelection.h"
#include "tool/support/Codec.h"
#include <map>

namespace cutidy {

/// Tasks with the same key start in the same state.
static std::string startingStateOf(const ParseTask &Task) {
  CompileCommand Command = Task.Input->Command;
  Command.File.clear();
  // Only a forced file is looked for in the working directory.
  bool UsesDirectory = llvm::any_of(Command.Flags, [](const Flag &Option) {
    return Option.isForcedFile() && !Option.Value.starts_with('/');
  });
  Encoder Key;
  Key.write(Command);
  Key.write(*Task.Options);
  Key.write(UsesDirectory ? Task.Input->Directory : "");
  Key.write(reinterpret_cast<uintptr_t>(Task.Start.Header));
  Key.write(Task.Start.SkipsDeviceCode);
  return Key.Bytes;
}

static SharingUnit withLeadingIncludes(const ParseTask &Task,
                                       DependencyScanner &Scanner) {
  const CompileCommand &Command = Task.Input->Command;
  // The toolkit's C headers keep their places, as later ones test their guards.
  auto IsPreloaded = [&](llvm::StringRef Name) {
    return (Task.Start.Header && mayBeUnrequested(Name) &&
            llvm::is_contained(Task.Start.Header->Contents.Headers, Name)) ||
           (Command.hasPrelude() &&
            llvm::is_contained(platform(Command.Gpu).Headers.InPrelude, Name));
  };
  return {Task.Input,
          leadingIncludesOf(Task.Input->scanInput(), Scanner, IsPreloaded)};
}

std::vector<Batch> makeBatches(llvm::ArrayRef<ParseTask> Tasks,
                               DependencyScanner &Scanner, unsigned Workers) {
  struct Member {
    size_t Task = 0;
    SharingUnit Unit;
  };
  std::map<std::string, unsigned> GroupIndices;
  std::vector<std::vector<Member>> Groups;
  size_t TotalCost = 0;
  for (auto [Index, Task] : llvm::enumerate(Tasks)) {
    auto [Entry, IsNew] =
        GroupIndices.try_emplace(startingStateOf(Task), Groups.size());
    if (IsNew)
      Groups.emplace_back();
    Groups[Entry->second].push_back(
        {Index, withLeadingIncludes(Task, Scanner)});
    TotalCost += Task.Cost;
  }

  // Each batch reads its headers anew, so there are only as many as it takes to
  // keep the workers busy.
  size_t MaxCost = Workers == 1 ? SIZE_MAX : TotalCost / (size_t{2} * Workers);
  std::vector<Batch> Batches;
  for (std::vector<Member> &Group : Groups) {
    llvm::stable_sort(Group, [](const Member &A, const Member &B) {
      return std::ranges::lexicographical_compare(
          A.Unit.Leading, B.Unit.Leading, {}, &LeadingInclude::key,
          &LeadingInclude::key);
    });
    for (Member &Each : Group) {
      if (&Each == &Group.front() || Batches.back().Cost > MaxCost)
        Batches.emplace_back();
      Batches.back().Units.push_back(std::move(Each.Unit));
      Batches.back().Tasks.push_back(Each.Task);
      Batches.back().Cost += Tasks[Each.Task].Cost;
    }
  }
  llvm::stable_sort(
      Batches, [](const Batch &A, const Batch &B) { return A.Cost > B.Cost; });
  return Batches;
}

} // namespace cutidy
