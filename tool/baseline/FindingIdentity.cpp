#include "tool/baseline/FindingIdentity.h"
#include "tool/support/Display.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include <map>

namespace cutidy {

FindingIdentity identityOf(const Finding &Found, llvm::StringRef Root) {
  return {printable(relativePath(Found.Where.File, Root)),
          printable(Found.Function), Found.Check, printable(Found.Code),
          printable(Found.Overload)};
}

std::vector<std::string> fingerprintsOf(llvm::ArrayRef<Finding> Findings,
                                        llvm::StringRef Root) {
  std::map<FindingIdentity, unsigned> Occurrences;
  std::vector<std::string> Fingerprints;
  for (const Finding &Found : Findings) {
    FindingIdentity Id = identityOf(Found, Root);
    Id.Overload.clear();
    uint64_t Hash = llvm::xxh3_64bits(
        llvm::join_items('\n', Id.File, Id.Function, Id.Check, Id.Code));
    Fingerprints.push_back(
        llvm::formatv("{0:x-16}:{1}", Hash, ++Occurrences[Id]));
  }
  return Fingerprints;
}

} // namespace cutidy
