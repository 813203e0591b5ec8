// Builds the candidate fixes for the findings of one unit. There is one method
// for each kind of fix, and a check calls it from its FixFactory. If no fix is
// possible, the result says why.
#pragma once

#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/FunctionBody.h"
#include "checks/analysis/MacroSites.h"
#include "checks/analysis/UnitAnalysis.h"
#include "checks/fixes/EditSite.h"
#include "checks/model/Fix.h"
#include <map>
#include <memory>

namespace cutidy {

class ErrorCheckIndex;
class FixProposer;

/// Each method decides where and how a check is written, and most leave the
/// choice of the check to the FixProposer.
class FixBuilder {
public:
  FixBuilder(const UnitAnalysis &Analysis, ErrorCheckIndex &Checks);
  ~FixBuilder();

  /// Wraps a call whose status is discarded in a check.
  FixCandidates checkCall(const StatusCall &Call, const FunctionBody &Body);
  /// Adds a check of the last error after a launch.
  FixCandidates checkLaunch(const clang::Expr &Launch,
                            const FunctionBody &Body);
  /// Adds a check of the legacy API's error after a call.
  FixCandidates checkLegacyCall(const clang::Expr &Call,
                                const FunctionBody &Body);
  /// Adds a check of the variable after the statement that stores the status.
  FixCandidates checkStoredStatus(const StatusCall &Call,
                                  const FunctionBody &Body);
  /// Replaces with a check the assert that holds the call or reads its stored
  /// status.
  FixCandidates replaceAssert(const StatusCall &Call, const FunctionBody &Body);
  /// Lets \p Second see the error that \p First clears, by reusing the variable
  /// that holds it or by making \p First only peek.
  FixCandidates keepLastError(const StatusCall &First, const StatusCall &Second,
                              const FunctionBody &Body);

  /// Clears the last error at the start of \p Branch, which is given only if it
  /// tolerates the failure on purpose.
  FixCandidates clearToleratedError(const std::optional<FailureBranch> &Branch,
                                    const FunctionBody &Body);
  /// Replaces the check around \p Call with one that lets the program go on.
  FixCandidates useNonFatalCheck(const StatusCall &Call,
                                 const FunctionBody &Body);
  /// Makes the macro at \p Site evaluate its parameter, which is \p Call, once.
  FixCandidates evaluateOnce(const StatusCall &Call, const MacroSite &Site);

private:
  clang::SourceLocation lastReleaseIn(const FunctionBody &Body);
  FixCandidates wrapCall(const StatusCall &Call, const EditSite &At);
  FixCandidates checkLaunchAt(const clang::Expr &Launch, const EditSite &At);
  /// These two are for code that a macro has written.
  FixCandidates checkCallInMacro(const StatusCall &Call,
                                 const FunctionBody &Body);
  FixCandidates checkLaunchInMacro(const clang::Expr &Launch,
                                   const FunctionBody &Body);
  /// Makes \p Check, which may be null, keep the failure that it is given.
  FixCandidates mendCheckFunction(const clang::FunctionDecl *Check);
  /// Whether the call or launch may be for a stream other than the default one.
  /// Such work may be captured, or be meant to overlap.
  bool mayUseStream(const clang::Expr &Call, const EditSite &At);
  /// Returns the last of the bare runtime calls that follow \p Call, or itself.
  const clang::Stmt &endOfRun(const clang::Stmt &Call,
                              const FunctionBody &Body);
  /// Creates the proposer on first use, as most units need no fix.
  FixProposer &proposer();
  /// Returns the first mention of \p Variable from \p Offset on, or null.
  const clang::DeclRefExpr *nextMention(const clang::VarDecl &Variable,
                                        unsigned Offset,
                                        const FunctionBody &Body);

  const UnitAnalysis &Analysis;
  ErrorCheckIndex &Checks;
  std::unique_ptr<FixProposer> Proposer;
  llvm::DenseMap<const clang::Stmt *, const clang::Stmt *> EndsOfRuns;
  llvm::DenseMap<const FunctionBody *, clang::SourceLocation> LastReleases;
  llvm::DenseMap<const SourceText *, bool> MentionsStreams;
  /// For each function, the mentions of variables by variable and offset.
  std::map<const FunctionBody *,
           std::map<std::pair<const clang::Decl *, unsigned>,
                    const clang::DeclRefExpr *>>
      Mentions;
};

} // namespace cutidy
