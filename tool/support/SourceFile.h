// Looks up lines and positions in source files when no SourceManager is at
// hand, as when findings are printed.
#pragma once

#include "checks/model/Location.h"
#include "checks/source/LineTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy {

/// Holds a file's text, with its lines counted as Clang counts them.
class SourceFile {
public:
  explicit SourceFile(std::string Contents);

  llvm::StringRef text() const { return Text; }
  unsigned lineCount() const { return Lines.lineCount(); }
  /// Returns the line without its line end, or "" if there is no such line.
  llvm::StringRef line(unsigned Number) const;
  llvm::StringRef lineAround(size_t Offset) const;
  size_t offsetOf(const Location &Where) const;

  /// Both count from 1. The column counts UTF-16 code units, as editors do.
  struct Position {
    unsigned Line = 0;
    unsigned Column = 0;
  };
  Position positionOf(size_t Offset) const;

private:
  std::string Text;
  LineTable Lines;
};

/// Reads each file once. A file that cannot be read appears empty.
class SourceFiles {
public:
  const SourceFile &get(llvm::StringRef Path);
  /// Uses \p Text in place of what is on disk.
  void set(llvm::StringRef Path, llvm::StringRef Text);

private:
  llvm::StringMap<SourceFile> Files;
};

} // namespace cutidy
