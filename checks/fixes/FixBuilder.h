#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/fixes/EditSite.h"
#include "checks/model/Fix.h"
#include <map>
#include <memory>

namespace cutidy {

class ErrorCheckIndex;
class FixProposer;

/// Proposes the fixes for the findings of one unit.
class FixBuilder {
public:
  FixBuilder(const UnitAnalysis &Analysis, ErrorCheckIndex &Checks);
  ~FixBuilder();

  FixCandidates checkCall(const StatusCall &Call, const FunctionBody &Body);
  FixCandidates checkLaunch(const clang::Expr &Launch,
                            const FunctionBody &Body);
  FixCandidates checkLegacyCall(const clang::Expr &Call,
                                const FunctionBody &Body);
  FixCandidates checkStoredStatus(const StatusCall &Call,
                                  const FunctionBody &Body);
  /// The call is inside an assert, or only an assert reads its stored status.
  FixCandidates replaceAssert(const StatusCall &Call, const FunctionBody &Body);
  /// The first cudaGetLastError takes the error that the second one wants.
  FixCandidates keepLastError(const StatusCall &First, const StatusCall &Second,
                              const FunctionBody &Body);

private:
  /// Made on first use: most units need no fix.
  FixProposer &proposer();
  /// The first mention of \p Variable after \p Offset in its file, or null.
  const clang::DeclRefExpr *nextMention(const clang::VarDecl &Variable,
                                        unsigned Offset,
                                        const FunctionBody &Body);

  const UnitAnalysis &Analysis;
  ErrorCheckIndex &Checks;
  std::unique_ptr<FixProposer> Proposals;
  /// For each local, its mentions by offset.
  std::map<const FunctionBody *,
           std::map<std::pair<const clang::Decl *, unsigned>,
                    const clang::DeclRefExpr *>>
      Mentions;
};

} // namespace cutidy
