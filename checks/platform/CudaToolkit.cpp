// Knows the layouts in which NVIDIA and conda-forge install the CUDA toolkit.

#include "checks/platform/Cuda.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace cutidy {

/// NVIDIA's installers link include/ to targets/*/include. conda-forge does
/// not, and puts the headers of cuDNN and NCCL in include/.
static std::string mainIncludeFolder(const std::string &Root) {
  std::string Target =
      "/targets/" +
      llvm::Triple(llvm::sys::getProcessTriple()).getArchName().str() +
      "-linux/include";
  for (const std::string &Folder :
       {Root + "/include", Root + Target, Root + "/targets/sbsa-linux/include"})
    if (hasMarkerHeaders(Folder, cudaPlatform().Installation.MarkerHeaders))
      return Folder;
  return "";
}

std::optional<Toolkit> readCudaToolkit(const std::string &Root) {
  namespace path = llvm::sys::path;
  std::string Main = mainIncludeFolder(Root);
  if (Main.empty())
    return std::nullopt;

  Toolkit Found{Root};
  // The HPC SDK keeps cuBLAS and the other math libraries beside the toolkit.
  std::string MathLibraries =
      (path::parent_path(path::parent_path(Root)) + "/math_libs/" +
       path::filename(Root) + "/include")
          .str();
  for (const std::string &Folder :
       {Main, Main + "/cccl", Root + "/include", Root + "/nvvm/include",
        Root + "/extras/CUPTI/include", MathLibraries})
    if (llvm::sys::fs::is_directory(Folder) &&
        !llvm::is_contained(Found.IncludeFolders, Folder))
      Found.IncludeFolders.push_back(Folder);

  unsigned Version =
      numberAfter(Main + "/cuda_runtime_api.h", "#define CUDART_VERSION");
  Found.Major = Version / 1000;
  Found.Minor = Version % 1000 / 10;
  if (llvm::sys::fs::is_regular_file(Root + "/bin/nvcc"))
    Found.Build = numberAfter(
        Root + "/bin/nvcc",
        llvm::formatv(", V{0}.{1}.", Found.Major, Found.Minor).str());
  return Found;
}

} // namespace cutidy
