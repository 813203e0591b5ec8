// Reads and prints a baseline, which is the file that lists the findings a
// project has accepted.
#pragma once

#include "tool/baseline/FindingIdentity.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <map>
#include <set>

namespace cutidy {

/// How many findings of each identity are accepted.
using AcceptedFindings = std::map<FindingIdentity, unsigned>;

struct Baseline {
  AcceptedFindings Accepted;
  /// The checks that there were when it was written. It says nothing of others.
  std::set<std::string> Checks;

  bool operator==(const Baseline &) const = default;
};

/// An error names the file and what is wrong with it.
llvm::Expected<Baseline> readBaseline(llvm::StringRef Path);

/// Prints JSON with one entry on each line, which is easy to review and merge.
void printBaseline(const Baseline &Written, llvm::raw_ostream &Out);

} // namespace cutidy
