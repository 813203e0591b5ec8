#include "tool/frontend/pch/PCHCommand.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/project/FindToolkit.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Process.h"

using llvm::StringRef;

namespace cutidy {

/// A guess, which is checked against the precompiled header before its use.
static bool mayConfigureLibrary(StringRef Macro) {
  static constexpr StringRef Prefixes[] = {
      "_",          "NDEBUG",  "CUDA_API", "CUDA_NO", "CUDA_ENABLE",
      "CUDA_FORCE", "THRUST_", "CUB_",     "CCCL_",   "LIBCUDACXX"};
  return llvm::any_of(
      Prefixes, [&](StringRef Prefix) { return Macro.starts_with(Prefix); });
}

static bool isToolkitFolder(StringRef Folder) {
  static thread_local llvm::StringMap<bool> Known;
  Folder.consume_back("/cccl");
  auto [Entry, IsNew] = Known.try_emplace(Folder);
  if (IsNew)
    Entry->second = isToolkitIncludeFolder(Folder);
  return Entry->second;
}

static bool isPrelude(StringRef File) {
  return isWithin(File, BuiltinFolder) ||
         File == "__clang_cuda_runtime_wrapper.h";
}

CommandParts::CommandParts(const TranslationUnit &Input) {
  std::vector<std::string> SystemFolders;
  for (auto Rest = llvm::ArrayRef(Input.Arguments).drop_back();
       !Rest.empty();) {
    StringRef Word = Rest.consume_front();
    bool IsSeparate =
        llvm::is_contained({"-D", "-U", "-I", "-x", "-iquote", "-isystem",
                            "-idirafter", "-include", "-imacros"},
                           Word);
    IsSeparate &= !Rest.empty();
    StringRef Name = IsSeparate ? Word : Word.take_front(2);
    std::string Value =
        IsSeparate ? Rest.consume_front() : Word.substr(2).str();
    std::string Macro = Value.substr(0, Value.find_first_of("=("));

    IsCuda |= Name == "-x" && Value == "cuda";
    if (Name == "-D")
      Defined.push_back(Macro);
    if (Name == "-isystem" && isToolkitFolder(Value))
      ToolkitFolders.push_back(Value);

    if ((Name == "-D" || Name == "-U") && !mayConfigureLibrary(Macro))
      OwnMacros.push_back(Macro);
    else if (Name == "-I")
      Folders.push_back(Value);
    else if (Name == "-iquote")
      QuoteFolders.push_back(Value);
    else if (Name == "-isystem" && !isToolkitFolder(Value))
      SystemFolders.push_back(Value);
    else if (Name == "-idirafter" && !isPrelude(Value))
      LateFolders.push_back(Value);
    else if ((Name == "-include" || Name == "-imacros") && !isPrelude(Value))
      Forced.push_back(Value);
    else if (IsSeparate)
      llvm::append_values(Shared, Word.str(), Value);
    else
      Shared.emplace_back(Word);
  }
  llvm::append_range(Folders, SystemFolders);
  for (StringRef Variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    if (std::optional<std::string> List = llvm::sys::Process::GetEnv(Variable))
      for (StringRef Folder : llvm::split(*List, ':'))
        if (!Folder.empty() && !isToolkitFolder(Folder))
          Folders.emplace_back(Folder);
}

} // namespace cutidy
