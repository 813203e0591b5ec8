// Holds the runtime header to the one list of libraries.

#include "checks/platform/Libraries.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

namespace cutidy {
namespace {

TEST(Libraries, TheRuntimeHeaderKnowsEachOne) {
  llvm::StringRef Header = runtimeHeader();
  llvm::StringRef Enumerators =
      Header.split("CUTIDY_UNKNOWN_,").second.split('}').first;
  llvm::StringRef Names = Header.split("{\"GPU library\"").second;
  for (const Library &Known : knownLibraries()) {
    // A status that several libraries share is listed once.
    if (Known.IsStruct || libraryOfAnyName(Known.Type) != &Known)
      continue;
    SCOPED_TRACE(Known.Key.str());
    // The header has one runtime, which is that of the build.
    std::string Id =
        "CUTIDY_" + (Known.isRuntime() ? "RUNTIME" : Known.Key.upper()) + "_";
    // A status in a namespace is for C++ only, and its success has a common
    // name.
    bool IsScoped = Known.Type.contains("::");
    EXPECT_TRUE(Header.contains(
        llvm::formatv(
            "{0}, {1})",
            IsScoped ? "" : "CUTIDY_RECOGNISE_(" + Known.Success.str(), Id)
            .str()))
        << "C++ does not recognise its status";
    // C knows a library by its include guard, and hipRTC has none.
    EXPECT_TRUE(
        IsScoped || Known.Key == "hiprtc" ||
        Header.contains(llvm::formatv(", {0}, {1})", Known.Type, Id).str()))
        << "C does not recognise its status";
    if (Known.isRuntime() && !Known.Mirrors.empty())
      continue;

    // The enumerators index the table of names, so both keep the list's order.
    auto [Enumerator, Later] = Enumerators.split(',');
    EXPECT_EQ(Enumerator.trim().str(), Id);
    Enumerators = Later;
    Names = Names.split("\n    {").second;
    llvm::StringRef Title = Known.Title;
    Title.consume_front("the ");
    EXPECT_EQ(Names.split(',').first.str(), Known.isRuntime()
                                                ? "CUTIDY_VENDOR_ \" runtime\""
                                                : '"' + Title.str() + '"');
  }
  EXPECT_EQ(Enumerators.trim().str(), "") << "the list lacks these";
}

TEST(Libraries, AreToldFromAProjectsChecks) {
  for (const char *Name : {"cudaSafeCall", "cudaErrchk", "cudaChkLast"})
    EXPECT_TRUE(looksLikeCheckName(Name)) << Name;
  for (const char *Name : {"cudaLaunchKernel", "cuCheckpointProcessLock"})
    EXPECT_FALSE(looksLikeCheckName(Name)) << Name;
}

TEST(Libraries, AreKnownByTheStyleOfTheirNames) {
  EXPECT_EQ(libraryByName("cudaMalloc"), findLibrary("runtime"));
  EXPECT_EQ(libraryByName("cuInit"), findLibrary("driver"));
  EXPECT_EQ(libraryByName("nppiAdd_8u"), findLibrary("npp"));
  EXPECT_EQ(libraryByName("cublasMpGemm"), findLibrary("cublasmp"));
  EXPECT_EQ(libraryByName("hipFree"), findLibrary("hip"));
  EXPECT_EQ(libraryByName("hipblasSgemm"), findLibrary("hipblas"));
  EXPECT_EQ(libraryByName("rocsolver_dgetrf"), findLibrary("rocsolver"));
  EXPECT_EQ(originalNameOf("hipfftDestroy"), "cufftDestroy");
  EXPECT_EQ(originalNameOf("hipster"), "hipster");
  for (const char *Name : {"Npp8u", "NppiSize", "NPP_SUCCESS", "NPPI_INTER_NN"})
    EXPECT_EQ(libraryOfAnyName(Name), findLibrary("npp")) << Name;
  for (const char *Name : {"CURRENT_MODE", "Cursor", "CuMatrix"})
    EXPECT_EQ(libraryOfAnyName(Name), nullptr) << Name;
  for (const char *Name : {"cuda", "current", "nppi", "cudamalloc"})
    EXPECT_EQ(libraryByName(Name), nullptr) << Name;
  for (const char *Name : {"CUresult", "cuInit", "CUDA_SUCCESS", "nccl.h"})
    EXPECT_TRUE(looksLikeGpuName(Name)) << Name;
  for (const char *Name : {"current", "CURRENT", "Cursor", "CuSO4"})
    EXPECT_FALSE(looksLikeGpuName(Name)) << Name;
}

} // namespace
} // namespace cutidy
