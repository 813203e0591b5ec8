#include "tool/project/Database.h"
#include "tool/project/Plan.h"
#include "tool/project/config/ConfigFile.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {

/// The stronger marker comes first.
constexpr StringRef RootMarkers[] = {ConfigFileName, ".git"};

bool isMarkedAsRoot(StringRef Folder) {
  return any_of(RootMarkers, [&](StringRef Marker) {
    return sys::fs::exists(Folder + "/" + Marker);
  });
}

/// Returns the real paths of the files and folders to be analysed.
static Expected<std::vector<std::string>>
requestedPaths(const PlanRequest &Request) {
  std::vector<std::string> Paths;
  Paths.reserve(Request.Paths.size());
  for (const std::string &Path : Request.Paths)
    Paths.push_back(realPath(Path));
  if (Paths.empty() && !Request.Database.empty()) {
    auto Loaded = loadDatabase(Request.Database);
    if (!Loaded)
      return Loaded.takeError();
    for (const DatabaseEntry &Entry : Loaded->Entries)
      Paths.push_back(Entry.RealFile);
  }
  if (Paths.empty())
    Paths.push_back(realPath("."));
  return Paths;
}

Expected<std::string> findRoot(const PlanRequest &Request) {
  for (const std::string &Path : Request.Paths)
    if (std::error_code Failure =
            sys::fs::access(Path, sys::fs::AccessMode::Exist))
      return createStringError("cannot read '" + Path +
                               "': " + Failure.message() + "; check the path");
  if (!Request.Root.empty()) {
    if (!sys::fs::is_directory(Request.Root))
      return createStringError("--root '" + Request.Root +
                               "' is not a folder; check the path");
    return realPath(Request.Root);
  }
  auto Paths = requestedPaths(Request);
  if (!Paths)
    return Paths.takeError();
  StringRef Common = Paths->front();
  if (!sys::fs::is_directory(Common))
    Common = sys::path::parent_path(Common);
  for (const std::string &Path : *Paths)
    Common = commonFolder(Common, Path);

  for (StringRef Marker : RootMarkers)
    for (StringRef Folder = Common; !Folder.empty();
         Folder = sys::path::parent_path(Folder))
      if (sys::fs::exists(Folder + "/" + Marker))
        return Folder.str();
  return Common.str();
}

} // namespace cutidy
