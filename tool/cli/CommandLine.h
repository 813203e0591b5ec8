// The command line.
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
  std::string Topic;
  /// Options that a .cutidy.yaml can set too are in Run.Overrides; read them
  /// from Engine::rootConfig().
  RunOptions Run;

  bool Fix = false;
  bool Diff = false;
  Format Report = Format::Text;
  /// Empty for standard output.
  std::string Output;
  bool Statistics = false;
  std::string WriteBaseline;
  std::string ChangedSince;
  Colour Colours = Colour::Auto;
  bool Quiet = false;
  bool Verbose = false;
};

struct OptionInfo {
  /// With its dashes.
  llvm::StringRef Name;
  /// What --help calls its value; empty if it takes none.
  llvm::StringRef Value;
  llvm::StringRef Help;
  /// Null if it sets the ConfigKey of the same name.
  llvm::Error (*Set)(CommandLine &To, llvm::StringRef Value) = nullptr;
  /// The heading in --help that this option is the first under.
  llvm::StringRef Heading;
};

llvm::ArrayRef<OptionInfo> allOptions();

/// \p Arguments are without the program's name. An error is one line.
llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace cutidy
