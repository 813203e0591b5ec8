// Finds the include folders of a command that hold a framework such as PyTorch.
// Builds give them with -I as often as with -isystem.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include "llvm/ADT/StringMap.h"

namespace cutidy {

class FrameworkFolders {
public:
  explicit FrameworkFolders(llvm::StringRef Root) : Root(Root) {}

  /// Gives those folders the kind Flag::FrameworkFolder.
  void mark(CompileCommand &Command);

private:
  /// Returns the folder that holds all of the framework in \p Folder, or "" if
  /// there is none, or if it is the project itself.
  std::string installationOf(llvm::StringRef Folder) const;

  std::string Root;
  llvm::StringMap<std::string> Installations;
};

} // namespace cutidy
