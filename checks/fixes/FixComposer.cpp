#include "checks/fixes/FixComposer.h"
#include "checks/fixes/IncludeInsertion.h"

namespace cutidy {

FixComposer::Result FixComposer::add(const Finding &Found, const Fix &Chosen,
                                     llvm::StringRef Header) {
  // Two checks can report one launch, and one edit can fix several findings. A
  // use of a macro has one location for all the faults in the macro's body.
  bool IsInPlace = Chosen.MacroFile.empty();
  if ((IsInPlace && LastFixed == Found.Where) || Applied.contains(Chosen.Edits))
    return Result::AlreadyFixed;
  if (!Edits.add(Chosen.Edits))
    return Result::Conflicts;
  if (IsInPlace)
    LastFixed = Found.Where;
  Applied.insert(Chosen.Edits);
  if (!Header.empty())
    Uses[Header.str()].push_back(Chosen.Edits.front().Offset);
  return Result::Added;
}

std::map<std::string, Edit> FixComposer::includes() const {
  std::map<std::string, Edit> Includes;
  for (const auto &[Header, Offsets] : Uses)
    Includes[Header] = includeFor(File, Offsets, Header);
  return Includes;
}

} // namespace cutidy
