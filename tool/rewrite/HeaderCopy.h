// Decides where the project keeps its copy of cutidy/check.h, and how an
// #include that a fix adds spells the path of a header.
#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

/// Returns the copy that a unit includes, or that lies in an include folder or
/// in a folder around \p Near. Returns "" if there is none.
std::string findExistingCopy(const Plan &RunPlan, const RunResult &Run,
                             llvm::StringRef Near);

/// Returns the path of the copy. That is the configured path, or else that of
/// an existing copy. A new copy goes under an include folder that all units of
/// \p Needing share, or else in the innermost folder that holds them all. If
/// there are headers among them that are public or serve most of the others,
/// only those count for the latter.
llvm::Expected<std::string>
runtimeHeaderPath(Engine &Eng, const RunResult &Run,
                  llvm::ArrayRef<const FileFixes *> Needing);

/// Whether \p Text is the runtime header of an earlier release, unedited.
bool isEarlierRuntimeHeader(llvm::StringRef Text);

/// Returns the quoted name with which \p From can include \p Header. It is
/// relative to the folder of \p From, or to an include folder of all its units
/// if that is shorter or avoids "../".
std::string includeSpellingOf(llvm::StringRef Header, const FileFixes &From);

} // namespace cutidy
