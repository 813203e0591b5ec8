#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/fixes/EditSite.h"
#include "checks/model/Fix.h"
#include <map>
#include <memory>

namespace cutidy {

class Proposer;

/// Proposes the fixes for the findings of one unit.
class Fixer {
public:
  explicit Fixer(const UnitAnalysis &Analysis);
  ~Fixer();

  FixOptions checkCall(const StatusCall &Call, const FunctionBody &Body);
  FixOptions checkLaunch(const clang::Expr &Launch, const FunctionBody &Body);
  FixOptions checkLegacyCall(const clang::Expr &Call, const FunctionBody &Body);
  FixOptions checkStoredStatus(const StatusCall &Call,
                               const FunctionBody &Body);
  /// The call is inside an assert, or only an assert reads its stored status.
  FixOptions replaceAssert(const StatusCall &Call, const FunctionBody &Body);
  /// The first cudaGetLastError takes the error that the second one wants.
  FixOptions keepLastError(const StatusCall &First, const StatusCall &Second,
                           const FunctionBody &Body);

private:
  /// Made on first use: most units need no fix.
  Proposer &proposer();
  /// The first mention of \p Variable after \p Offset in its file, or null.
  const clang::DeclRefExpr *nextMention(const clang::VarDecl &Variable,
                                        unsigned Offset,
                                        const FunctionBody &Body);

  const UnitAnalysis &Analysis;
  Places Where;
  std::unique_ptr<Proposer> Proposals;
  /// For each local, its mentions by offset.
  std::map<const FunctionBody *,
           std::map<std::pair<const clang::Decl *, unsigned>,
                    const clang::DeclRefExpr *>>
      Mentions;
};

} // namespace cutidy
