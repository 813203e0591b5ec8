// What a unit's text tells without a parse.
#pragma once

#include "tool/frontend/ParseUnit.h"
#include "tool/frontend/pch/PCHCommand.h"
#include "tool/scan/Directives.h"
#include "tool/scan/IdentifierUses.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cutidy {

class ScannedFile {
public:
  ScannedFile(llvm::StringRef Path, const std::optional<std::string> &Contents);

  /// As in Location.
  const std::string Path;
  const std::string Text;
  /// Nothing if the file could not be read or understood.
  const std::optional<std::vector<PlainDirective>> Directives;

  bool mentionsGpu() const;
  const std::vector<IdentifierUse> &identifierUses() const;

private:
  mutable std::optional<bool> MentionsGpu;
  mutable std::optional<std::vector<IdentifierUse>> IdentifierUses;
};

/// Standard and toolkit headers, as #include names them.
using HeaderSet = std::set<std::string>;

struct DependencyScan {
  CommandParts Command;
  /// All that any branch of #if includes, but for standard and toolkit headers.
  std::vector<const ScannedFile *> Files;
  /// There may be more files than these, as after `#include MACRO`.
  bool IsIncomplete = false;
  bool Pastes = false;
  bool MayIncludeToolkit = false;
  /// Those that the branches most likely to be active include.
  HeaderSet Libraries;

  bool mayHaveGpuCode() const;
};

/// Reads each file once, and again only when it has changed.
class DependencyScanner {
public:
  /// Forgets all surveys, so that later ones see today's files. \p Unsaved is
  /// copied.
  void restart(const Overlay &Unsaved);
  const DependencyScan &scan(const TranslationUnit &Input);

private:
  friend class IncludeWalk;
  /// Null if there is no such file.
  const ScannedFile *fileAt(llvm::StringRef Path);
  bool isFile(llvm::StringRef Path);

  struct Version {
    llvm::sys::TimePoint<> Modified;
    uint64_t Size = 0;
    std::unique_ptr<ScannedFile> File;
  };
  llvm::StringMap<Version> OnDisk;
  llvm::StringMap<std::unique_ptr<ScannedFile>> Edited;
  llvm::StringMap<const ScannedFile *> ByPath;
  llvm::StringMap<bool> Existence;
  /// By folder and command.
  llvm::StringMap<std::unique_ptr<DependencyScan>> Scans;
};

} // namespace cutidy
