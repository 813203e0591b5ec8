#include "tool/project/FindToolkit.h"

#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <optional>

using namespace llvm;

namespace cutidy {

bool isToolkitIncludeFolder(StringRef Folder) {
  return sys::fs::exists(Folder + "/cuda_runtime_api.h") &&
         sys::fs::exists(Folder + "/crt/host_defines.h");
}

/// The number that follows \p Marker in a file, or 0.
static unsigned numberAfter(const Twine &Path, StringRef Marker) {
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  unsigned Number = 0;
  if (!Buffer ||
      (*Buffer)->getBuffer().split(Marker).second.ltrim().consumeInteger(
          10, Number))
    return 0;
  return Number;
}

/// NVIDIA's installers link include/ to targets/*/include. conda-forge does
/// not, and puts the headers of cuDNN and NCCL in include/.
static std::string mainIncludeFolder(const std::string &Root) {
  std::string Own = Root + "/targets/" +
                    Triple(sys::getProcessTriple()).getArchName().str() +
                    "-linux/include";
  for (const std::string &Folder :
       {Root + "/include", Own, Root + "/targets/sbsa-linux/include"})
    if (isToolkitIncludeFolder(Folder))
      return Folder;
  return "";
}

static std::optional<Toolkit> toolkitAt(const std::string &Root) {
  std::string Main = mainIncludeFolder(Root);
  if (Main.empty())
    return std::nullopt;
  Toolkit Found{Root};
  // The last is where the HPC SDK keeps cuBLAS and its kin.
  for (const std::string &Folder :
       {Main, Main + "/cccl", Root + "/include", Root + "/nvvm/include",
        Root + "/extras/CUPTI/include",
        Root + "/../../math_libs/" + sys::path::filename(Root).str() +
            "/include"})
    if (sys::fs::is_directory(Folder) &&
        !is_contained(Found.IncludeFolders, absolutePath(Folder)))
      Found.IncludeFolders.push_back(absolutePath(Folder));

  unsigned Version =
      numberAfter(Main + "/cuda_runtime_api.h", "#define CUDART_VERSION");
  Found.Major = Version / 1000;
  Found.Minor = Version % 1000 / 10;
  if (sys::fs::is_regular_file(Root + "/bin/nvcc"))
    Found.Build =
        numberAfter(Root + "/bin/nvcc",
                    formatv(", V{0}.{1}.", Found.Major, Found.Minor).str());
  return Found;
}

/// \p Place is a toolkit, its nvcc, or one of its include folders.
static std::optional<Toolkit> toolkitAround(StringRef Place) {
  std::string Path = Place.str();
  if (!Place.contains('/'))
    if (auto Program = sys::findProgramByName(Place))
      Path = *Program;
  if (!sys::fs::exists(Path))
    return std::nullopt;
  for (const std::string &Spelling : {realPath(Path), absolutePath(Path)}) {
    StringRef Root = Spelling;
    if (!sys::fs::is_directory(Root))
      Root = sys::path::parent_path(Root);
    if (is_contained({"bin", "include"}, sys::path::filename(Root)))
      Root = sys::path::parent_path(Root);
    if (StringRef Parent = sys::path::parent_path(Root);
        sys::path::filename(Parent) == "targets")
      Root = sys::path::parent_path(Parent);
    if (auto Found = toolkitAt(Root.str()))
      return Found;
  }
  return std::nullopt;
}

/// /usr/local/cuda-*, the newest first.
static std::vector<std::string> versionedInstallations() {
  std::vector<std::string> Folders;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry("/usr/local", Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (sys::path::filename(Entry->path()).starts_with("cuda-"))
      Folders.push_back(Entry->path());
  sort(Folders,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  return Folders;
}

Expected<Toolkit> findToolkit(StringRef CudaPath, ArrayRef<std::string> Hints) {
  if (!CudaPath.empty()) {
    if (auto Found = toolkitAround(absolutePath(CudaPath)))
      return *Found;
    return createStringError(
        "no CUDA toolkit in '" + CudaPath +
        "': give --cuda-path the folder that holds include/cuda_runtime.h "
        "and include/crt");
  }
  std::vector<std::string> Places = Hints;
  for (const char *Variable : {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"})
    if (auto Value = sys::Process::GetEnv(Variable); Value && !Value->empty())
      Places.push_back(absolutePath(*Value));
  append_values(Places, "nvcc", "/usr/local/cuda", "/opt/cuda");
  append_range(Places, versionedInstallations());
  append_values(Places, "/usr/lib/cuda", "/usr");
  // Where the set-up scripts put one, in a build folder and in an installation.
  std::string Program = sys::fs::getMainExecutable(
      "cutidy", reinterpret_cast<void *>(&findToolkit));
  for (const char *Beside : {"../cuda", "../lib/cutidy/cuda"})
    Places.push_back(absolutePath(Beside, sys::path::parent_path(Program)));
  for (const std::string &Place : Places)
    if (auto Found = toolkitAround(Place))
      return *Found;
  return createStringError(
      "no CUDA toolkit found: name one with --cuda-path or CUDA_HOME; its "
      "headers are enough, such as conda-forge's cuda-cudart-dev and cuda-crt");
}

} // namespace cutidy
