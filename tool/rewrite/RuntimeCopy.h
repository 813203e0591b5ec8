// Manages the project's copy of cutidy/check.h while a patch is planned:
// whether one is added or replaced, and whether a brief one will do.
#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

class RuntimeCopy {
public:
  RuntimeCopy(Engine &Eng, const RunResult &Run, std::deque<FileFixes> &Files)
      : Eng(Eng), Run(Run), Files(Files) {}

  /// Decides where the copy is and how each file includes it, and drops the
  /// candidates that need more than the project can get.
  llvm::Error locate(const Overlay &Unsaved);

  /// Adds the text that the copy will have.
  void addTo(Overlay &Texts) const;

  /// Takes the brief header for the full one, if all the fixes pass \p Verify
  /// with it.
  void shorten(llvm::function_ref<void(llvm::ArrayRef<FileFixes *>)> Verify);

  /// Returns the change to the copy, if the current fixes need one.
  std::optional<FileChange> change() const;

private:
  std::vector<const Fix *> users() const;
  bool startsBrief() const;
  std::optional<std::string> briefText() const;
  void keepPackagesWhole();
  void keepToExistingCopy(llvm::StringRef Text, llvm::StringRef Path);

  Engine &Eng;
  const RunResult &Run;
  std::deque<FileFixes> &Files;
  /// This is set if the project has no copy, or one that may be replaced.
  std::optional<FileChange> Copy;
  /// Whether a brief copy has the macros for the fixes, and yet won't do.
  bool MustReplace = false;
};

} // namespace cutidy
