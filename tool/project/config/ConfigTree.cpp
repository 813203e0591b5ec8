#include "tool/project/config/ConfigTree.h"
#include "tool/project/config/CheckSelection.h"
#include "tool/project/config/ConfigFile.h"
#include "tool/project/config/IdleSettings.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "tool/support/Glob.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cutidy {

bool EffectiveConfig::excludes(StringRef File) const {
  return llvm::any_of(Exclusions, [&](const Exclusion &Entry) {
    return globCoversFile(Entry.Glob, Entry.Folder, File);
  });
}

bool EffectiveConfig::shouldReport(const Finding &Found) const {
  return llvm::is_contained(Analysis.Checks, Found.Check) &&
         !excludes(Found.Where.File) &&
         llvm::none_of(Values.IgnoreCalls, [&](StringRef Glob) {
           return globNamesFunction(Glob, Found.Callee);
         });
}

ConfigTree::ConfigTree(ConfigValues Overrides, StringRef Root)
    : CommandLine(std::move(Overrides)), Root(Root) {
  llvm::SmallString<256> WorkingDirectory;
  if (llvm::sys::fs::real_path(".", WorkingDirectory))
    WorkingDirectory = Root;
  // A glob on the command line may be relative to the working directory or to
  // the root.
  std::vector<EffectiveConfig::Exclusion> Exclusions;
  for (const std::string &Glob : CommandLine.Exclude) {
    Exclusions.push_back({Glob, Root.str()});
    if (WorkingDirectory != Root && StringRef(Glob).rtrim('/').contains('/'))
      Exclusions.push_back({Glob, std::string(WorkingDirectory)});
  }
  // The parent path of "/" is "", which ends the recursion in layerOf().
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
  if (const Layer *Cached = ByFolder.lookup(Folder))
    return Cached;
  llvm::Expected<const Layer *> Parent =
      layerOf(llvm::sys::path::parent_path(Folder));
  if (!Parent)
    return Parent;

  llvm::SmallString<256> Path(Folder);
  llvm::sys::path::append(Path, ConfigFileName);
  if (!llvm::sys::fs::is_regular_file(Path)) {
    llvm::sys::path::replace_extension(Path, "yml");
    if (llvm::sys::fs::exists(Path))
      Remarks.insert(displayPath(Path) + " is not read; name it " +
                     ConfigFileName.str());
    return ByFolder[Folder] = *Parent;
  }
  auto Text = llvm::MemoryBuffer::getFile(Path);
  if (!Text)
    return llvm::createStringError("can't read " + Path + ": " +
                                   Text.getError().message());
  llvm::Expected<ConfigFile> File = parseConfigFile((*Text)->getBuffer(), Path);
  if (!File)
    return File.takeError();

  for (const std::string &Remark :
       idleSettingsIn(File->Values, Folder != Root && isWithin(Folder, Root)))
    Remarks.insert(displayPath(Path) + ": " + Remark);

  ConfigValues Values = File->Inherits ? (*Parent)->FromFiles : ConfigValues();
  Values.add(File->Values);
  std::vector<EffectiveConfig::Exclusion> Exclusions =
      (*Parent)->Effective.Exclusions;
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
