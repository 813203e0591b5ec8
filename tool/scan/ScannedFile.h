// Holds what the raw tokens of one file reveal without a parse. All branches of
// every #if are read.
#pragma once

#include "checks/platform/Libraries.h"
#include "checks/source/Directives.h"
#include "tool/scan/IdentifierUses.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

class CacheStore;

struct FileTraits {
  /// Whether it names a GPU library's function or header, or uses GPU syntax.
  bool MentionsGpu = false;
  /// Whether it has such a name in its code or in a #define, or includes a
  /// library of templates.
  bool HasGpuNames = false;
  /// Whether it has a launch, or what looks like a call to a GPU library.
  bool HasSites = false;
  bool CallsRuntime = false;
  bool IncludesRuntime = false;
  /// Whether it has a launch or a kernel.
  bool NeedsGpuLanguage = false;
  /// Whether a launch seems to be inside a kernel.
  bool LaunchesOnDevice = false;
  bool NeedsCxx20 = false;
  /// False for a file of data alone, such as an embedded binary.
  bool MayHaveFunctions = false;
  /// The platforms whose libraries it calls, and those whose headers it may
  /// include.
  PlatformSet Calls, Includes;

  void add(const FileTraits &Other);
};

class ScannedFile {
public:
  /// \p Contents is std::nullopt if the file exists but cannot be read.
  ScannedFile(llvm::StringRef Path, const std::optional<std::string> &Contents);
  ScannedFile(const ScannedFile &) = delete;

  /// The absolute path, with symbolic links resolved.
  const std::string Path;
  /// If this is false, the file may contain anything. The error is reported
  /// when the file is parsed.
  const bool IsReadable;

  size_t size() const { return Text.size(); }
  const DirectiveTable &directives() const { return Directives; }
  const FileTraits &traits() const { return Traits; }
  bool definesMain() const { return DefinesMain; }
  /// Whether it has `#pragma GCC system_header`, or Clang's form of that.
  bool claimsToBeSystemHeader() const;
  /// Whether a tool such as hipify has generated it from another source.
  bool isTranslated() const;
  struct Site {
    /// Like the offsets of directives(), this is not one in the file on disk.
    unsigned Offset = 0;
    /// This is null for a launch.
    const Library *Lib = nullptr;
    /// For `CHECK(call(...))` this is CHECK.
    llvm::StringRef Wrapper;
  };
  /// Returns the launches and library calls outside directives.
  llvm::ArrayRef<Site> sites() const { return Sites; }
  /// They are kept in \p Cache, if that is not null.
  const std::vector<IdentifierUse> &
  identifierUses(CacheStore *Cache = nullptr) const;
  /// Returns the patterns of the names that its macros can paste together.
  llvm::ArrayRef<std::string> pastePatterns() const { return PastePatterns; }

private:
  void readInclude(llvm::StringRef Header);
  /// Returns whether \p Token completes a launch's `<<<` or a call's `(`.
  bool readToken(const RawToken &Token, const RawToken &Previous);
  void followKernels(const RawToken &Token);

  std::string Text;
  DirectiveTable Directives;
  FileTraits Traits;
  std::vector<Site> Sites;
  std::vector<std::string> PastePatterns;
  bool DefinesMain = false;
  /// While a kernel is being read, the number of its open braces.
  std::optional<int> KernelDepth;
  mutable std::optional<std::vector<IdentifierUse>> Uses;
};

} // namespace cutidy
