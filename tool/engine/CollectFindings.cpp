#include "tool/engine/CollectFindings.h"
#include "checks/fixes/FixSelector.h"
#include "checks/fixes/SharedFixes.h"
#include "tool/project/CMakeBuild.h"
#include <map>
#include <tuple>

namespace cutidy {

/// Only the frameworks that a fix would bring into \p Unit are looked up.
static llvm::SmallPtrSet<const Framework *, 2>
frameworksOutOfReach(const UnitResult &Unit, CMakeBuild &Build) {
  llvm::SmallPtrSet<const Framework *, 2> Wanted;
  for (const Finding &Found : Unit.Findings)
    for (const Fix &Candidate : Found.Fixes.Candidates)
      if (Candidate.Usage.NeedsNeighbour)
        Wanted.insert(frameworkOfCheck(Candidate.CheckName));
  Wanted.remove_if([&](const Framework *Known) {
    return !Known || !Build.buildsWithout(Unit.File, *Known);
  });
  return Wanted;
}

std::vector<ProjectUnit>
projectUnitsOf(llvm::ArrayRef<const AnalysedUnit *> Units,
               llvm::StringRef Root) {
  CMakeBuild Build(Root);
  std::vector<ProjectUnit> Described;
  for (const AnalysedUnit *Unit : Units) {
    const TranslationUnit &Input = *Unit->Input;
    std::optional<std::string> Library = Input.Command.sharedLibrary();
    if (!Library && Input.Origin == CommandOrigin::Guessed &&
        !Unit->Result.Facts.DefinesMain)
      Library = Build.libraryOf(Input.File);
    Described.push_back({&Unit->Result, Unit->IsRequested, Library,
                         frameworksOutOfReach(Unit->Result, Build)});
  }
  return Described;
}

/// Returns the places in macros that some use does not want mended, because it
/// is right as it is, or is not among \p Findings for another reason.
static std::set<Location>
soundMacroSites(llvm::ArrayRef<SolvedConfiguration> Configurations,
                llvm::ArrayRef<Finding> Findings) {
  std::set<Location> Sound, Reported;
  for (const Finding &Found : Findings)
    Reported.insert(Found.Where);
  for (const SolvedConfiguration &Configuration : Configurations)
    for (const AnalysedUnit *Unit : Configuration.Units) {
      Sound.insert(Unit->Result.SoundMacroSites.begin(),
                   Unit->Result.SoundMacroSites.end());
      for (const Finding &Candidate : Unit->Result.Findings)
        if (Candidate.Cause && !Reported.contains(Candidate.Where))
          Sound.insert(*Candidate.Cause);
    }
  return Sound;
}

static void dropRuntimeChecks(FixCandidates &Fixes) {
  if (std::erase_if(Fixes.Candidates,
                    [](const Fix &Candidate) {
                      return Candidate.Source == CheckSource::RuntimeHeader;
                    }) &&
      Fixes.Candidates.empty())
    Fixes.WhyNone = "only the runtime header has a check that fits here";
}

llvm::Expected<std::vector<Finding>> collectFindings(
    llvm::ArrayRef<SolvedConfiguration> Configurations, ConfigTree &Config,
    llvm::function_ref<bool(const Finding &, const AnalysedUnit &)> IsInScope) {
  std::map<std::tuple<Location, std::string, std::optional<Location>>, Finding>
      ByLocation;
  llvm::Expected<const EffectiveConfig &> RootConfig =
      Config.ofFolder(Config.root());
  if (!RootConfig)
    return RootConfig.takeError();
  for (const auto &[Units, ProgramSolver] : Configurations) {
    std::optional<FixSelector> Selector;
    for (const AnalysedUnit &Unit : llvm::make_pointee_range(Units))
      for (Finding &Found : ProgramSolver->findings(Unit.Result)) {
        if (!IsInScope(Found, Unit))
          continue;
        llvm::Expected<const EffectiveConfig &> FileConfig =
            Config.ofFile(Found.Where.File);
        if (!FileConfig)
          return FileConfig.takeError();
        if (!FileConfig->shouldReport(Found))
          continue;
        if (!Selector)
          Selector.emplace(*ProgramSolver,
                           projectUnitsOf(Units, Config.root()));
        Selector->choose(Found, Unit.Result,
                         FileConfig->Values.FixMode == "report"
                             ? FixMode::Report
                             : FixMode::Check);
        if (RootConfig->Values.RuntimeHeader == "none")
          dropRuntimeChecks(Found.Fixes);
        auto [Entry, IsFirst] =
            ByLocation.try_emplace({Found.Where, Found.Check, Found.Cause});
        Finding &Kept = Entry->second;
        if (IsFirst) {
          Kept = std::move(Found);
          continue;
        }
        mergeFixes(Kept.Fixes, Found.Fixes);
        // A template's instantiation has paths, which its pattern may lack.
        if (Found.Claimed.Context && !Kept.Claimed.Context)
          std::tie(Kept.Message, Kept.Notes, Kept.Claimed) =
              std::tie(Found.Message, Found.Notes, Found.Claimed);
      }
  }
  std::vector<Finding> Findings;
  Findings.reserve(ByLocation.size());
  for (auto &[Key, Found] : ByLocation)
    Findings.push_back(std::move(Found));
  agreeOnMacroFixes(Findings, soundMacroSites(Configurations, Findings));
  joinFaultsOfOneUse(Findings);
  return Findings;
}

} // namespace cutidy
