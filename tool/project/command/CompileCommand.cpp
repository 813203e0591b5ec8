#include "tool/project/command/CompileCommand.h"

#include "tool/frontend/BuiltinHeaders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {

using Arguments = std::vector<std::string>;

/// Clang makes errors of these, and nvcc or GCC at most warnings.
constexpr const char *ToleratedInCxx[] = {
    "-Wno-register",
    "-Wno-c++11-narrowing",
    "-Wno-static-float-init",
    "-Wno-reserved-user-defined-literal",
    "-Wno-dynamic-exception-spec",
    "-Wno-invalid-constexpr",
    "-Wno-non-pod-varargs",
    "-Wno-address-of-temporary",
    "-Wno-return-mismatch",
    "-Wno-missing-template-arg-list-after-template-kw"};
constexpr const char *ToleratedInC[] = {
    "-Wno-implicit-function-declaration", "-Wno-implicit-int",
    "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch"};

Language languageOf(StringRef File, const CompileOptions &Options) {
  if (Options.Source != Language::ByExtension)
    return Options.Source;
  StringRef Extension = sys::path::extension(File);
  if (Extension.equals_insensitive(".cu") ||
      Extension.equals_insensitive(".cuh"))
    return Language::Cuda;
  return Extension == ".c" && !Options.IsCxxDriver ? Language::C
                                                   : Language::Cxx;
}

static std::set<unsigned> architectures(const CompileOptions &Options,
                                        const Toolkit &Cuda) {
  std::set<unsigned> Result = Options.Architectures;
  unsigned Default = Cuda.Major >= 13 ? 75 : 52;
  if (!Options.ArchitectureSet.empty()) {
    std::set<unsigned> All = {50, 52, 53, 60, 61, 62, 70,
                              72, 75, 80, 86, 87, 89, 90};
    if (Cuda.Major >= 13)
      All = {75, 80, 86, 87, 88, 89, 90, 100, 103, 110, 120, 121};
    else if (Cuda.Major == 12 && Cuda.Minor >= 8)
      All.insert({100, 101, 120});
    for (unsigned Number : All)
      if (Options.ArchitectureSet == "all" || Number % 10 == 0 ||
          Number == *All.begin())
        Result.insert(Number);
  }
  if (Result.empty())
    Result.insert(Default);
  return Result;
}

/// What nvcc defines for a file in any language.
static void addNvccMacros(const CompileOptions &Options, const Toolkit &Cuda,
                          Arguments &Command) {
  Arguments List;
  for (unsigned Number : architectures(Options, Cuda))
    List.push_back(utostr(Number) + "0");
  append_values(Command, "-D__NVCC__", "-U__CUDA_ARCH_LIST__",
                "-D__CUDA_ARCH_LIST__=" + join(List, ","),
                "-D__CUDACC_VER_MAJOR__=" + utostr(Cuda.Major),
                "-D__CUDACC_VER_MINOR__=" + utostr(Cuda.Minor),
                "-D__CUDACC_VER_BUILD__=" + utostr(Cuda.Build),
                "-D__CUDA_API_VER_MAJOR__=" + utostr(Cuda.Major),
                "-D__CUDA_API_VER_MINOR__=" + utostr(Cuda.Minor),
                "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1");
  if (std::pair(Cuda.Major, Cuda.Minor) >= std::pair(12U, 8U))
    Command.emplace_back("-D__CUDACC_DEVICE_ATOMIC_BUILTINS__=1");
}

static void addCudaMode(const CompileOptions &Options, const Toolkit &Cuda,
                        Arguments &Command) {
  append_values(Command, "cuda", "--cuda-host-only", "-nocudalib",
                "--cuda-path=" + Cuda.Root, "-Wno-unknown-cuda-version");
  if (Options.WrittenFor == Compiler::Clang) {
    if (Options.CudaMacros.contains("__CUDACC_RDC__"))
      Command.emplace_back("-fgpu-rdc");
    // The driver finds no toolkit that lacks ptxas, so its wrapper is named.
    append_values(Command, "-nocudainc", "-include",
                  "__clang_cuda_runtime_wrapper.h");
  } else {
    // Device-side launches need -fgpu-rdc, which changes nothing else here.
    append_values(Command, "-nocudainc", "-fgpu-rdc", "-U__CUDA__",
                  "-U__NVPTX__", "-D__CUDACC__", "-Wno-unknown-attributes",
                  "-Wno-unknown-pragmas", "-include",
                  (BuiltinFolder + "/nvcc.h").str());
    for (const std::string &Macro : Options.CudaMacros)
      Command.push_back("-D" + Macro);
  }
  // The version decides which function a launch calls.
  append_values(
      Command, "-Xclang",
      formatv("-target-sdk-version={0}.{1}", Cuda.Major, Cuda.Minor).str());
}

bool ClangCommands::belongsToAToolkit(StringRef Folder) {
  auto [Known, IsNew] = ToolkitFolders.try_emplace(Folder);
  if (IsNew) {
    Folder.consume_back("/cccl");
    Known->second = isToolkitIncludeFolder(Folder);
  }
  return Known->second;
}

Arguments ClangCommands::commandFor(StringRef File,
                                    const CompileOptions &Options) {
  Language Source = languageOf(File, Options);
  bool IsC = Source == Language::C;
  Arguments Command = {IsC ? "clang" : "clang++", "-fsyntax-only", "-x"};
  if (Source == Language::Cuda)
    addCudaMode(Options, Cuda, Command);
  else
    Command.emplace_back(IsC ? "c" : "c++");
  if (Options.WrittenFor == Compiler::Nvcc ||
      (Options.WrittenFor == Compiler::Gcc && Source == Language::Cuda))
    addNvccMacros(Options, Cuda, Command);

  // One set of flags may serve both C and C++ files.
  if (!Options.Standard.empty() &&
      StringRef(Options.Standard).contains("++") != IsC)
    Command.push_back("-std=" + Options.Standard);
  append_range(Command,
               IsC ? ArrayRef(ToleratedInC) : ArrayRef(ToleratedInCxx));

  for (const Flag &Option : Options.Flags) {
    // The headers of two toolkits must not mix.
    if (Option.isIncludeFolder() && belongsToAToolkit(Option.Value))
      continue;
    if (Option.Name == "-I")
      Command.push_back(Option.Name + Option.Value);
    else if (Option.Value.empty())
      Command.push_back(Option.Name);
    else
      append_values(Command, Option.Name, Option.Value);
  }
  // Naming /usr/include would move it before the C++ library's headers.
  for (const std::string &Folder : Cuda.IncludeFolders)
    if (Folder != "/usr/include")
      append_values(Command, "-isystem", Folder);
  append_values(Command, "-idirafter", (BuiltinFolder + "/gcc").str(),
                File.str());
  return Command;
}

} // namespace cutidy
