// The functions whose failure is an ordinary event in a correct program, going
// by their libraries' documentation. A fix must not stop the program there.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cutidy {

enum class RoutineFailure : uint8_t {
  /// A failure means that something is wrong.
  None,
  /// The program can go on, or has more to do about the failure, such as to
  /// print a compiler's log. A check may only report it.
  Survivable,
  /// The status is the answer to a question, which no check would understand.
  Answer,
};

RoutineFailure routineFailureOf(llvm::StringRef Function);

} // namespace cutidy
