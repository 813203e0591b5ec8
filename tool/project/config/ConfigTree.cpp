#include "tool/project/config/ConfigTree.h"
#include "tool/project/config/CheckSelection.h"
#include "tool/project/config/ConfigFile.h"
#include "tool/support/Glob.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cutidy {

bool EffectiveConfig::excludes(StringRef File) const {
  return llvm::any_of(Exclusions, [&](const Exclusion &Rule) {
    return globCoversFile(Rule.Glob, Rule.Folder, File);
  });
}

bool EffectiveConfig::admits(const Finding &Found) const {
  return llvm::is_contained(Analysis.Checks, Found.Check) &&
         !excludes(Found.Where.File) &&
         llvm::none_of(Values.IgnoreCalls, [&](StringRef Glob) {
           return globNamesFunction(Glob, Found.Callee);
         });
}

ConfigTree::ConfigTree(ConfigValues Given, StringRef Root)
    : CommandLine(std::move(Given)) {
  llvm::SmallString<256> Here;
  if (llvm::sys::fs::real_path(".", Here))
    Here = Root;
  // A glob on the command line may start here or at the root.
  std::vector<EffectiveConfig::Exclusion> Exclusions;
  for (const std::string &Glob : CommandLine.Exclude) {
    Exclusions.push_back({Glob, Root.str()});
    if (Here != Root && StringRef(Glob).rtrim('/').contains('/'))
      Exclusions.push_back({Glob, std::string(Here)});
  }
  // The parent of "/".
  ByFolder[""] = &addLayer({}, std::move(Exclusions));
}

const ConfigTree::Layer &
ConfigTree::addLayer(ConfigValues FromFiles,
                     std::vector<EffectiveConfig::Exclusion> Exclusions) {
  EffectiveConfig Effective{.Values = FromFiles,
                            .Exclusions = std::move(Exclusions)};
  Effective.Values.add(CommandLine);
  Effective.Analysis.Checks = selectChecks(Effective.Values.Checks);
  Effective.Analysis.StatusTypes = Effective.Values.StatusTypes;
  Effective.Analysis.LaunchChecks = Effective.Values.LaunchChecks;
  Effective.Analysis.FixWith = Effective.Values.FixWith;
  Layers.push_back({std::move(FromFiles), std::move(Effective)});
  return Layers.back();
}

llvm::Expected<const ConfigTree::Layer *>
ConfigTree::layerOf(StringRef Folder) {
  if (const Layer *Known = ByFolder.lookup(Folder))
    return Known;
  llvm::Expected<const Layer *> Above =
      layerOf(llvm::sys::path::parent_path(Folder));
  if (!Above)
    return Above;

  llvm::SmallString<256> Path(Folder);
  llvm::sys::path::append(Path, ConfigFileName);
  if (!llvm::sys::fs::is_regular_file(Path))
    return ByFolder[Folder] = *Above;
  auto Text = llvm::MemoryBuffer::getFile(Path);
  if (!Text)
    return llvm::createStringError("can't read " + Path + ": " +
                                   Text.getError().message());
  llvm::Expected<ConfigFile> File = parseConfigFile((*Text)->getBuffer(), Path);
  if (!File)
    return File.takeError();

  ConfigValues Values = File->Inherits ? (*Above)->FromFiles : ConfigValues();
  Values.add(File->Values);
  std::vector<EffectiveConfig::Exclusion> Exclusions =
      (*Above)->Effective.Exclusions;
  for (const std::string &Glob : File->Values.Exclude)
    Exclusions.push_back({Glob, Folder.str()});
  return ByFolder[Folder] = &addLayer(std::move(Values), std::move(Exclusions));
}

llvm::Expected<const EffectiveConfig &> ConfigTree::ofFolder(StringRef Folder) {
  llvm::Expected<const Layer *> Found = layerOf(Folder);
  if (!Found)
    return Found.takeError();
  return (*Found)->Effective;
}

llvm::Expected<const EffectiveConfig &> ConfigTree::ofFile(StringRef File) {
  return ofFolder(llvm::sys::path::parent_path(File));
}

} // namespace cutidy
