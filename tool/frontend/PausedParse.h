// Reparses an edited file quickly, for the language server. Nearly all of a
// parse goes into the headers, which an edit rarely changes. So a process
// parses up to the first identifier or keyword of the edited file and waits.
// For each edit it forks, and the copy continues with the new text. Unlike a
// precompiled preamble, this keeps the headers' errors, macro uses and skipped
// branches.
#pragma once

#include "tool/frontend/ParseUnit.h"
#include "tool/support/Subprocess.h"
#include "llvm/ADT/StringSet.h"
#include <memory>
#include <optional>
#include <string>

namespace cutidy {

class PausedParse {
public:
  /// \p Edited is the main file or one of its headers, and is in \p Unsaved.
  PausedParse(const TranslationUnit &Input, const AnalysisOptions &Options,
              const Overlay &Unsaved, llvm::StringRef Edited,
              const ResourceLimits &Limits);

  llvm::StringRef edited() const { return Edited; }
  /// Whether \p Text begins with the part that has been parsed already, and
  /// fits in the parser's buffer.
  bool canContinueWith(llvm::StringRef Text) const;
  /// Whether each file of \p Unsaved exists for the paused process. A fix can
  /// add a file that it does not know.
  bool seesAllFiles(const Overlay &Unsaved) const;

  /// Finishes the parse with \p Text in the edited file. Returns std::nullopt
  /// if a message from \p Interrupter cancels it, if it fails, or if it has
  /// paused beyond the point where \p Text differs.
  std::optional<UnitResult> finish(llvm::StringRef Text,
                                   const Subprocess &Interrupter);

private:
  std::optional<UnitResult> decodeResult(llvm::StringRef Message,
                                         llvm::StringRef Text) const;

  std::string Edited;
  ResourceLimits Limits;
  std::string InitialText;
  /// The paths of the unsaved files that the parse was started with.
  llvm::StringSet<> InMemory;
  /// The number of bytes of InitialText that are parsed. This is a lower bound
  /// until the parser has reported its pause.
  size_t ParsedSize = 0;
  bool HasPaused = false;
  std::unique_ptr<Subprocess> Parser;
};

} // namespace cutidy
