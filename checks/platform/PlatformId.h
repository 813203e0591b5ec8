// Names a GPU platform in data that is stored or sent between processes.
#pragma once

#include "llvm/ADT/SmallSet.h"
#include <cstdint>

namespace cutidy {

/// An index in platforms().
enum class PlatformId : uint8_t { Cuda, Hip };

using PlatformSet = llvm::SmallSet<PlatformId, 2>;

} // namespace cutidy
