#include "checks/source/LineTable.h"
#include "llvm/ADT/STLExtras.h"

namespace cutidy {

LineTable::LineTable(llvm::StringRef Text) : Size(Text.size()) {
  for (unsigned At = 0; At < Size; ++At)
    if (Text[At] == '\n' ||
        (Text[At] == '\r' && !Text.substr(At + 1).starts_with("\n")))
      Starts.push_back(At + 1);
}

unsigned LineTable::lineAt(size_t Offset) const {
  return llvm::upper_bound(Starts, Offset) - Starts.begin();
}

} // namespace cutidy
