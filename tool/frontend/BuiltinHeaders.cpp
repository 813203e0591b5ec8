#include "tool/frontend/BuiltinHeaders.h"

#include "checks/model/EmbeddedFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace cutidy {

ArrayRef<EmbeddedFile> embeddedBuiltinHeaders();
ArrayRef<EmbeddedFile> embeddedRuntimeHeaders();

StringRef runtimeHeader() { return embeddedRuntimeHeaders().front().Text; }

/// Returns the include folder of the newest GCC for this machine, or "".
static std::string gccIncludeFolder() {
  std::string Best;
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
          Best = Release->path() + "/include";
        }
      }
    }
  }
  return Best;
}

const std::map<std::string, std::string, std::less<>> &builtinHeaders() {
  static const auto Headers = [] {
    std::map<std::string, std::string, std::less<>> Result;
    for (const EmbeddedFile &File : embeddedBuiltinHeaders())
      Result[File.Name.str()] = File.Text.str();
    Result["installed/cutidy/check.h"] = runtimeHeader();
    // Only single headers are forwarded. With GCC's whole folder on the search
    // path, its stdatomic.h would conflict with Clang's.
    std::string Folder = gccIncludeFolder();
    for (const char *Name :
         {"omp.h", "openacc.h", "acc_prof.h", "quadmath.h", "gcov.h",
          "backtrace.h", "backtrace-supported.h", "ISO_Fortran_binding.h"})
      if (!Folder.empty() && sys::fs::exists(Folder + "/" + Name))
        Result[std::string("gcc/") + Name] =
            "#include \"" + Folder + "/" + Name + "\"\n";
    return Result;
  }();
  return Headers;
}

FileSystemPtr fileSystemWithBuiltins(Overlay Unsaved,
                                     StringRef WorkingDirectory) {
  for (const auto &[Name, Text] : builtinHeaders())
    Unsaved[(BuiltinFolder + "/" + Name).str()] = Text;
  return makeFileSystem(Unsaved, WorkingDirectory);
}

} // namespace cutidy
