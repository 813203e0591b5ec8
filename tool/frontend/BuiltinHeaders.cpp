#include "tool/frontend/BuiltinHeaders.h"

#include "checks/model/EmbeddedFile.h"
#include "tool/project/InstalledGcc.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cutidy {

ArrayRef<EmbeddedFile> embeddedBuiltinHeaders();
ArrayRef<EmbeddedFile> embeddedResourceHeaders();
ArrayRef<EmbeddedFile> embeddedRuntimeHeaders();
ArrayRef<EmbeddedFile> embeddedSystemHeaders();

StringRef runtimeHeader() { return embeddedRuntimeHeaders().front().Text; }

const std::map<std::string, std::string, std::less<>> &builtinHeaders() {
  static const auto Headers = [] {
    std::map<std::string, std::string, std::less<>> Result;
    for (const EmbeddedFile &File : embeddedBuiltinHeaders())
      Result[File.Name.str()] = File.Text.str();
    Result["installed/cutidy/check.h"] = runtimeHeader();
    for (const Platform *Gpu : platforms())
      for (auto [Name, Included] : Gpu->Installation.BuiltinAliases)
        Result[(Gpu->Installation.BuiltinFolder + "/" + Name).str()] =
            "#include <" + Included.str() + ">\n";
    // Only single headers are forwarded. With GCC's whole folder on the search
    // path, its stdatomic.h would conflict with Clang's.
    const std::string &Folder = installedGcc().IncludeFolder;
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

FileSystemPtr fileSystemWithBuiltins(const Overlay &Unsaved,
                                     StringRef WorkingDirectory) {
  static const FileSystemPtr Builtins = [] {
    auto Files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    auto Add = [&](StringRef Folder, const auto &Headers) {
      for (const auto &[Name, Text] : Headers)
        Files->addFile(Folder + "/" + Name, 0,
                       MemoryBuffer::getMemBuffer(Text));
    };
    Add(BuiltinFolder, builtinHeaders());
    Add(ResourceFolder, embeddedResourceHeaders());
    Add(SystemFolder, embeddedSystemHeaders());
    return Files;
  }();
  return makeFileSystem(Unsaved, WorkingDirectory, Builtins);
}

} // namespace cutidy
