#pragma once

#include "clang/Basic/SourceLocation.h"
#include <string>
#include <vector>

namespace cutidy {

struct ParseError {
  clang::SourceLocation Where;
  unsigned DiagnosticId = 0;
  std::string Message;
};

/// What happened during the parse and left no trace in the AST.
struct ParseRecord {
  std::vector<ParseError> Errors;
  /// A preamble or precompiled header holds some of the project's code.
  bool HasPrecompiledProjectCode = false;
};

} // namespace cutidy
