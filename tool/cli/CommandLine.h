// Parses the command line. One table of options drives both the parser and
// --help.
#pragma once

#include "tool/engine/Engine.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

enum class Command { Analyse, Lsp, Compdb, Help, Version, ListChecks, Explain };
enum class Format { Text, Json, Sarif, GitHub, GitLab };
enum class Colour { Auto, Always, Never };

struct CommandLine {
  Command Action = Command::Analyse;
  /// The check to explain.
  std::string CheckToExplain;
  /// Options that a .cutidy.yaml can also set are in Run.Overrides. Read their
  /// effective values from Engine::rootConfig().
  RunOptions Run;

  bool Fix = false;
  bool Diff = false;
  Format Report = Format::Text;
  /// The file for the report, or empty for standard output.
  std::string Output;
  bool Statistics = false;
  std::string WriteBaseline;
  std::string ChangedSince;
  Colour Colours = Colour::Auto;
  bool Quiet = false;
  bool Verbose = false;
};

struct OptionInfo {
  /// The name, including its dashes.
  llvm::StringRef Name;
  /// What --help calls the option's value, or empty if it takes none.
  llvm::StringRef Value;
  llvm::StringRef Help;
  /// Null if the option sets the ConfigKey of the same name.
  llvm::Error (*Set)(CommandLine &To, llvm::StringRef Value) = nullptr;
  /// If not empty, --help starts a section with this heading before the option.
  llvm::StringRef Heading;
};

llvm::ArrayRef<OptionInfo> allOptions();

/// \p Arguments do not include the program's name. An error is one line.
llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace cutidy
