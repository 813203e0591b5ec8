// Lists the error checks that could fix one finding, each with its edits. They
// come from the configuration, from the project's own code and from the runtime
// header.
#pragma once

#include "checks/fixes/FailurePaths.h"
#include "checks/fixes/LocalStyle.h"

namespace cutidy {

class FixProposer {
public:
  FixProposer(const UnitAnalysis &Analysis, ErrorCheckIndex &Checks);

  FixCandidates propose(const FixRequest &Request);

private:
  class Proposal;
  llvm::ArrayRef<clang::SourceLocation> cachedStubsOf(llvm::StringRef Callee);

  const UnitAnalysis &Analysis;
  const UnitContext &Unit;
  ErrorCheckIndex &Checks;
  FailurePaths Failures;
  LocalStyle Style;
  std::map<const FunctionBody *, EarlyExits> Exits;
  llvm::StringMap<llvm::SmallVector<clang::SourceLocation, 1>> Stubs;
  /// The bodies of the functions that cannot fail now, and whose result some
  /// caller therefore drops.
  llvm::DenseSet<clang::SourceLocation> IgnoredResults;
};

} // namespace cutidy
