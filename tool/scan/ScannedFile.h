// What the tokens of one file say about it, in every #if branch and without a
// parse.
#pragma once

#include "checks/source/Directives.h"
#include "tool/scan/IdentifierUses.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

struct FileTraits {
  /// It has a name or header of a GPU library, or a GPU dialect's syntax.
  bool MentionsGpu = false;
  /// It has a launch, or what looks like a call to a GPU library.
  bool HasSites = false;
  bool CallsRuntime = false;
  bool IncludesRuntime = false;
  /// It has a launch or a kernel.
  bool NeedsGpuLanguage = false;
  bool NeedsCxx20 = false;

  void add(const FileTraits &Other);
};

class ScannedFile {
public:
  /// \p Contents is empty if the file exists but cannot be read.
  ScannedFile(llvm::StringRef Path, std::optional<std::string> Contents);
  ScannedFile(const ScannedFile &) = delete;

  /// Absolute, with symbolic links resolved.
  const std::string Path;
  /// If false, the file may hold anything. Its analysis will say what is wrong.
  const bool IsReadable;

  size_t size() const { return Text.size(); }
  const DirectiveTable &directives() const { return Directives; }
  const FileTraits &traits() const { return Traits; }
  bool definesMain() const { return DefinesMain; }
  const std::vector<IdentifierUse> &identifierUses() const;

private:
  void readInclude(llvm::StringRef Header);
  void readToken(const RawToken &Token, const RawToken &Previous);

  std::string Text;
  DirectiveTable Directives;
  FileTraits Traits;
  bool DefinesMain = false;
  mutable std::optional<std::vector<IdentifierUse>> Uses;
};

} // namespace cutidy
