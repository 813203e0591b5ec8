// Nearly all of a parse goes into the headers, which an edit rarely changes. So
// a process parses up to the first word of the file being edited and stops. For
// each edit it forks, and the copy reads on in the new text.
//
// Unlike a precompiled preamble, the copy has all that one whole parse would
// have: the headers' errors, macro uses and skipped branches too.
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
  /// Whether \p Text begins with all that has been parsed.
  bool canContinueWith(llvm::StringRef Text) const;
  /// Whether it would find each file of \p Unsaved. A fix brings new ones.
  bool canFind(const Overlay &Unsaved) const;

  /// The unit's result with \p Text in the edited file. Nothing if \p
  /// Interrupter speaks first, if the parse fails, or if it turns out to have
  /// gone too far for this text.
  std::optional<UnitResult> finish(llvm::StringRef Text,
                                   const Subprocess &Interrupter);

private:
  std::optional<UnitResult> resultIn(llvm::StringRef Message,
                                     llvm::StringRef Text) const;

  std::string Edited;
  ResourceLimits Limits;
  std::string FirstText;
  llvm::StringSet<> InMemory;
  /// How much of it is parsed; until the parser has said so, a lower bound.
  size_t Parsed = 0;
  bool HasPaused = false;
  std::unique_ptr<Subprocess> Parser;
};

} // namespace cutidy
