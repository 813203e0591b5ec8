// The Platform that describes HIP, on AMD's ROCm.
#pragma once

#include "checks/platform/Platform.h"

namespace cutidy {

const Platform &hipPlatform();

} // namespace cutidy
