// The headers by which code shows that it runs in someone else's process, as a
// Python extension or a MEX file does.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cutidy {

struct Host {
  /// The names of its headers begin with this.
  llvm::StringRef HeaderPrefix;
  /// Whether it turns a C++ exception into an error of its own.
  bool CatchesExceptions = false;
};

/// Returns the host that \p Header, as an #include names it, binds to, or null.
const Host *hostOfHeader(llvm::StringRef Header);

/// A host's macros that begin and end a stretch which, like one under a lock,
/// must not be left early.
struct HostBracket {
  llvm::StringRef Begin, End;
};

inline constexpr HostBracket HostBrackets[] = {
    {"Py_BEGIN_ALLOW_THREADS", "Py_END_ALLOW_THREADS"},
    {"PyGILState_Ensure", "PyGILState_Release"}};

} // namespace cutidy
