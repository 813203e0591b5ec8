#include "tool/rewrite/IncludingUnits.h"
#include "tool/support/Files.h"
#include "llvm/ADT/DenseSet.h"

using llvm::StringRef;

namespace cutidy {

std::vector<std::string> includeFoldersOf(const TranslationUnit &Input) {
  std::vector<std::string> Folders;
  if (Input.Origin != CommandOrigin::Borrowed)
    for (const Flag &Option : Input.Command.Flags)
      if (Option.Kind == Flag::Folder)
        Folders.push_back(realPath(Option.Value));
  return Folders;
}

std::vector<std::string>
sharedIncludeFolders(llvm::ArrayRef<const IncludingUnit *> Units) {
  std::vector<std::string> Shared;
  for (auto [Index, Unit] : llvm::enumerate(Units)) {
    std::vector<std::string> UnitFolders =
        includeFoldersOf(*Unit->UnitJob.Input);
    if (Index == 0)
      Shared = UnitFolders;
    llvm::erase_if(Shared, [&](const std::string &Folder) {
      return !llvm::is_contained(UnitFolders, Folder);
    });
  }
  return Shared;
}

/// Returns the units of the plan that \p Run has not parsed and that may
/// include one of \p Files.
static std::vector<Job> unparsedIncluders(Engine &Eng, const RunResult &Run,
                                          const llvm::StringSet<> &Files) {
  llvm::DenseSet<const TranslationUnit *> Parsed;
  for (const AnalysedUnit &Unit : Run.Units)
    Parsed.insert(Unit.Input);
  const Plan &RunPlan = Eng.plan();
  DependencyScanner &Scanner = Eng.scheduler().scanner();
  auto IsChanged = [&](const ScannedInclude &Included) {
    return Files.contains(Included.File->Path);
  };
  std::vector<Job> Jobs;
  for (const TranslationUnit &Input :
       llvm::concat<const TranslationUnit>(RunPlan.Units, RunPlan.OtherUnits))
    if (!Parsed.contains(&Input) &&
        llvm::any_of(Scanner.scan(Input.scanInput()).Files, IsChanged))
      // This cannot fail, as the engine has already read the configuration of
      // every unit.
      Jobs.push_back(
          {&Input,
           &llvm::cantFail(Eng.configuration().ofFile(Input.File)).Analysis});
  return Jobs;
}

/// Whether \p Port fails on names of another platform. Such code is translated
/// before it is built, and its fixes with it.
static bool needsTranslation(const IncludingUnit &Port) {
  return llvm::any_of(
      Port.Before->Coverage.FirstErrors, [&](const CompilerError &Error) {
        const Library *Lib = libraryOfAnyName(Error.quotedName());
        return Lib && Lib->isRuntime() &&
               !Lib->existsOn(Port.UnitJob.Input->Command.Gpu);
      });
}

void IncludingUnits::addPorts(Engine &Eng, const llvm::StringSet<> &Files,
                              const Overlay &Unsaved) {
  std::vector<Job> Jobs;
  std::vector<IncludingUnit *> Owners;
  for (IncludingUnit &Unit : All) {
    if (llvm::none_of(Unit.Before->Inputs, [&](const InputFile &Input) {
          return Files.contains(Input.Path);
        }))
      continue;
    std::optional<UnitList> Found = Eng.plan().PortsOf(*Unit.UnitJob.Input);
    Unit.HasUnseenPort = !Found;
    for (TranslationUnit &Port : std::move(Found).value_or(UnitList()))
      Jobs.push_back(
          {&Ports.emplace_back(std::move(Port)), Unit.UnitJob.Options});
    Owners.resize(Jobs.size(), &Unit);
  }
  PortResults = Eng.scheduler().run(Jobs, Unsaved);
  for (auto [UnitJob, Analysis, Owner] : llvm::zip(Jobs, PortResults, Owners))
    if (!Analysis.Failure.empty())
      Owner->HasUnseenPort = true;
    else if (IncludingUnit Port{UnitJob, &Analysis.Result, /*IsInRun=*/false,
                                /*IsPort=*/true};
             !needsTranslation(Port))
      All.push_back(Port);
}

IncludingUnits::IncludingUnits(Engine &Eng, const RunResult &Run,
                               const llvm::StringSet<> &Files,
                               const Overlay &Unsaved) {
  for (const AnalysedUnit &Unit : Run.Units)
    All.push_back({{Unit.Input, Unit.Options}, &Unit.Result});
  if (!Files.empty()) {
    std::vector<Job> Jobs = unparsedIncluders(Eng, Run, Files);
    OtherResults = Eng.scheduler().run(Jobs, Unsaved);
    for (auto [UnitJob, Analysis] : llvm::zip(Jobs, OtherResults)) {
      All.push_back({UnitJob, &Analysis.Result, /*IsInRun=*/false});
      if (!Analysis.Failure.empty())
        for (const ScannedInclude &Included :
             Eng.scheduler().scanner().scan(UnitJob.Input->scanInput()).Files)
          FailedIncluders[Included.File->Path] = UnitJob.Input->File;
    }
    addPorts(Eng, Files, Unsaved);
  }
  for (const IncludingUnit &Unit : All)
    for (const InputFile &Input : Unit.Before->Inputs)
      if (Files.contains(Input.Path))
        ByFile[Input.Path].push_back(&Unit);
}

} // namespace cutidy
