// Decides where the project keeps its copy of cutidy/check.h.
#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

/// Returns the copy that a unit includes, or that lies in an include folder or
/// in a folder around one of \p Paths. Returns "" if there is none.
std::string findExistingCopy(const Plan &RunPlan, const RunResult &Run,
                             llvm::ArrayRef<llvm::StringRef> Paths);

/// Returns the path of the copy. That is the configured path, or else that of
/// an existing copy. A new copy goes under an include folder that all units of
/// \p Needing share, or else in the innermost folder that holds them all. If
/// there are headers among them that are public or serve most of the others,
/// only those count for the latter.
llvm::Expected<std::string>
runtimeHeaderPath(Engine &Eng, const RunResult &Run,
                  llvm::ArrayRef<const FileFixes *> Needing);

} // namespace cutidy
