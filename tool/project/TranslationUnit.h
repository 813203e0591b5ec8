// Describes one parse: a source file, its command, and where it may report.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include <deque>
#include <string>
#include <vector>

namespace cutidy {

enum class CommandOrigin : uint8_t {
  Database,
  /// The command is that of a nearby file in the database.
  Borrowed,
  Guessed,
};

/// A source file and the command that parses it.
struct TranslationUnit {
  /// The absolute path, with symbolic links resolved.
  std::string File;
  std::string Directory;
  CompileCommand Command;
  CommandOrigin Origin = CommandOrigin::Guessed;
  /// The options of the original command that were not understood.
  std::vector<std::string> UnknownOptions;
  /// If not empty, the unit is analysed only for the sake of these headers, and
  /// reports nothing in other files.
  std::vector<std::string> OnlyReportIn;
  /// Files with GPU code that have no unit of their own because this one
  /// includes them, although only under an #if.
  std::vector<std::string> ConditionalIncludes;
  /// The numbers of the configurations that it is part of, or empty if it is
  /// part of all. Configurations.h explains them.
  std::vector<unsigned> Configurations;

  /// The macros that were defined because its GPU code is behind them.
  std::vector<std::string> GuessedMacros;
  /// See FolderGuesser::doubtsAbout().
  std::vector<std::string> DoubtfulFolders;

  ScanInput scanInput() const { return Command.scanInput(Directory); }
};

/// Jobs point to units, which therefore must not move when more are added.
using UnitList = std::deque<TranslationUnit>;

} // namespace cutidy
