#include "tool/rewrite/IncludingUnits.h"
#include "tool/support/Files.h"
#include "llvm/ADT/DenseSet.h"

using llvm::StringRef;

namespace cutidy {

std::vector<std::string> includeFoldersOf(const TranslationUnit &Input) {
  std::vector<std::string> Folders;
  if (Input.Origin != CommandOrigin::Borrowed)
    for (const Flag &Next : Input.Command.Flags)
      if (Next.Kind == Flag::Folder)
        Folders.push_back(realPath(Next.Value));
  return Folders;
}

/// The units of the plan that the run has not parsed and that may read a file.
static std::vector<Job> outsidersOf(Engine &Project, const RunResult &Run,
                                    const llvm::StringSet<> &Files) {
  llvm::DenseSet<const TranslationUnit *> Parsed;
  for (const AnalysedUnit &Done : Run.Units)
    Parsed.insert(Done.Input);
  const Plan &Work = Project.plan();
  DependencyScanner &Scanner = Project.scheduler().scanner();
  auto IsChanged = [&](const ScannedInclude &Included) {
    return Files.contains(Included.File->Path);
  };
  std::vector<Job> Jobs;
  for (const TranslationUnit &Input :
       llvm::concat<const TranslationUnit>(Work.Units, Work.OtherUnits))
    if (!Parsed.contains(&Input) &&
        llvm::any_of(Scanner.scan(Input.scanInput()).Files, IsChanged))
      // The engine has read the configuration of every unit.
      Jobs.push_back(
          {&Input, &llvm::cantFail(Project.configuration().ofFile(Input.File))
                        .Analysis});
  return Jobs;
}

IncludingUnits::IncludingUnits(Engine &Project, const RunResult &Run,
                               const llvm::StringSet<> &Files,
                               const Overlay &Unsaved, bool Search) {
  for (const AnalysedUnit &Done : Run.Units)
    All.push_back({{Done.Input, Done.Options}, &Done.Result});
  if (Search && !Files.empty()) {
    std::vector<Job> Jobs = outsidersOf(Project, Run, Files);
    Outsiders = Project.scheduler().run(Jobs, Unsaved);
    for (auto [Work, Done] : llvm::zip(Jobs, Outsiders))
      All.push_back({Work, &Done.Result});
  }
  for (const IncludingUnit &Next : All)
    for (const InputFile &Input : Next.Before->Inputs)
      if (Files.contains(Input.Path))
        ByFile[Input.Path].push_back(&Next);
}

} // namespace cutidy
