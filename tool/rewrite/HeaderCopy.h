// Where the project keeps cutidy/check.h, and how a file names a header.
#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

/// The configured place, else that of an earlier copy, else a new one: under an
/// include folder that the units of \p Needing share, or under the root.
llvm::Expected<std::string>
placeOfCopy(Engine &Project, const RunResult &Run,
            llvm::ArrayRef<const FileFixes *> Needing);

/// With quotes: from an include folder that all units of \p From have, else
/// from its own folder.
std::string spellingOf(llvm::StringRef Header, const FileFixes &From);

} // namespace cutidy
