#include "tool/project/InstalledGcc.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cutidy {

static InstalledGcc findNewestGcc() {
  InstalledGcc Best;
  VersionTuple Newest;
  Triple Host(sys::getProcessTriple());
  std::error_code Failure;
  for (StringRef Base : {"/usr/lib/gcc", "/usr/lib64/gcc"}) {
    for (sys::fs::directory_iterator Target(Base, Failure), End;
         !Failure && Target != End; Target.increment(Failure)) {
      if (!sys::path::filename(Target->path()).starts_with(Host.getArchName()))
        continue;
      for (sys::fs::directory_iterator Release(Target->path(), Failure);
           !Failure && Release != End; Release.increment(Failure)) {
        VersionTuple Version;
        if (!Version.tryParse(sys::path::filename(Release->path())) &&
            Version > Newest &&
            sys::fs::exists(Release->path() + "/include/stddef.h")) {
          Newest = Version;
          Best = {Release->path() + "/include", Version.getMajor()};
        }
      }
    }
  }
  return Best;
}

const InstalledGcc &installedGcc() {
  static const InstalledGcc Newest = findNewestGcc();
  return Newest;
}

} // namespace cutidy
