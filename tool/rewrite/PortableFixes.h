// Rules out the fixes that may break a file's build for another platform, where
// no parse of that build can show it.
#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

void keepToPortableFixes(FileFixes &File);

} // namespace cutidy
