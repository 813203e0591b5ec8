// Reads and prints a baseline, which is the file that lists the findings a
// project has accepted.
#pragma once

#include "tool/baseline/FindingIdentity.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

namespace cutidy {

/// How many findings of each identity are accepted.
using Baseline = std::map<FindingIdentity, unsigned>;

/// An error names the file and what is wrong with it.
llvm::Expected<Baseline> readBaseline(llvm::StringRef Path);

/// Prints JSON with one entry on each line, which is easy to review and merge.
void printBaseline(const Baseline &Accepted, llvm::raw_ostream &Out);

} // namespace cutidy
