// A header that a user may include first has to include what its fixes use,
// even if every unit of the project happens to have read that before.
#pragma once

#include "checks/fixes/EditSite.h"

namespace cutidy {

/// Whether \p At is in a header that stands alone, and that can include the
/// header \p Wanted but does not.
bool lacksInclude(const EditSite &At, clang::FileID Wanted);

} // namespace cutidy
