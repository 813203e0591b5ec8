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
    if (Known.IsStruct)
      continue;
    SCOPED_TRACE(Known.Key.str());
    std::string Id = "CUTIDY_" + Known.Key.upper() + "_";
    // A status in a namespace is for C++ only, and its success has a common
    // name.
    bool IsScoped = Known.Type.contains("::");
    EXPECT_TRUE(Header.contains(
        llvm::formatv(
            "{0}, {1})",
            IsScoped ? "" : "CUTIDY_RECOGNISE_(" + Known.Success.str(), Id)
            .str()))
        << "C++ does not recognise its status";
    EXPECT_TRUE(
        IsScoped ||
        Header.contains(llvm::formatv(", {0}, {1})", Known.Type, Id).str()))
        << "C does not recognise its status";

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
  EXPECT_EQ(Enumerators.trim().str(), "CUTIDY_ROCM_") << "the list lacks these";
}

TEST(Libraries, AreKnownByTheStyleOfTheirNames) {
  EXPECT_EQ(libraryByName("cudaMalloc"), findLibrary("runtime"));
  EXPECT_EQ(libraryByName("cuInit"), findLibrary("driver"));
  EXPECT_EQ(libraryByName("nppiAdd_8u"), findLibrary("npp"));
  EXPECT_EQ(libraryByName("cublasMpGemm"), findLibrary("cublasmp"));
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
