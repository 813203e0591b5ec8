// Recognises, in a file's text, the statements that have the shape of a check.
#pragma once

#include "checks/analysis/errorchecks/CheckForm.h"
#include "checks/source/SourceText.h"

namespace cutidy {

struct CheckStatement {
  CheckForm Form;
  /// The offset at which the statement begins.
  unsigned Begin = 0;
  /// Its one string literal, without the quotes.
  llvm::StringRef Message;
};

/// Returns the statement around \p Call if it is like one of these, where
/// \p Success is the name of the status that means success:
///
///   CHECK(call);
///   OR_RETURN(toStatus(call), Failed);
///   if (!ok(call, "copy")) return false;
///   if (call != cudaSuccess) { return -1; }
std::optional<CheckStatement> checkAround(Span Call, const SourceText &File,
                                          llvm::StringRef Success);

/// Returns the statement after that of \p Site if it is `NAME;`, or
/// `NAME(...);` with nothing but a message and a place in the source for
/// arguments.
std::optional<CheckStatement> checkAfter(Span Site, const SourceText &File);

} // namespace cutidy
