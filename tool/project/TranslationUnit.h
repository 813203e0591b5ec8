#pragma once

#include <string>
#include <vector>

namespace cutidy {

/// A translation unit and the Clang command that parses it.
struct TranslationUnit {
  /// Absolute, with symbolic links resolved.
  std::string File;
  std::string Directory;
  /// A whole command line for Clang's driver, which is never executed.
  std::vector<std::string> Arguments;
  enum class Origin { Database, Borrowed, Guessed } Flags = Origin::Guessed;
  /// Options of the original command that were not understood.
  std::vector<std::string> UnknownOptions;
  /// If not empty, the unit is analysed only for the sake of these headers, and
  /// reports nothing in other files.
  std::vector<std::string> OnlyReportIn;
  /// Files with GPU code that have no unit because this one includes them, but
  /// only under an #if.
  std::vector<std::string> ConditionalIncludes;
};

} // namespace cutidy
