#pragma once

#include "tool/project/FindToolkit.h"
#include "tool/project/command/CompileOptions.h"
#include "llvm/ADT/StringMap.h"

namespace cutidy {

/// The language in which \p Options compile \p File; never ByExtension.
Language languageOf(llvm::StringRef File, const CompileOptions &Options);

/// Writes the commands with which Clang sees a file as its own compiler does.
class ClangCommands {
public:
  explicit ClangCommands(Toolkit Cuda) : Cuda(std::move(Cuda)) {}

  const Toolkit Cuda;

  /// The file is the last argument.
  std::vector<std::string> commandFor(llvm::StringRef File,
                                      const CompileOptions &Options);

private:
  bool belongsToAToolkit(llvm::StringRef Folder);

  llvm::StringMap<bool> ToolkitFolders;
};

} // namespace cutidy
