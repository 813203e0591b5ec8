// The object to which checks report their findings. It applies NOLINT, and
// turns AST locations into plain Findings that can outlive the parse.
#pragma once

#include "checks/Suppressions.h"
#include "checks/analysis/UnitAnalysis.h"
#include "checks/model/Finding.h"
#include "llvm/ADT/Twine.h"
#include <functional>
#include <set>
#include <vector>

namespace cutidy {

class ErrorCheckIndex;
class FactsBuilder;
class FixBuilder;

/// Builds the fixes of one finding. It is called after all checks have run, and
/// only if this unit alone does not already disprove the finding.
using FixFactory = std::function<FixCandidates(FixBuilder &)>;

/// Collects the findings of one unit, and gives the checks what they share.
class Reporter {
public:
  Reporter(const UnitAnalysis &Analysis, FactsBuilder &Facts,
           ErrorCheckIndex &ErrorChecks)
      : Analysis(Analysis), Facts(Facts), ErrorChecks(ErrorChecks),
        NoLint(Analysis.Unit.SM) {}

  const UnitAnalysis &Analysis;
  FactsBuilder &Facts;
  ErrorCheckIndex &ErrorChecks;
  /// See UnitResult::SoundMacroSites.
  std::set<Location> SoundMacroSites;

  /// Names the check that the next findings belong to.
  void setCheck(llvm::StringRef Name) { Check = Name; }

  /// Adds a finding and returns it, so that the caller can fill in more. The
  /// pointer is valid until the next report. Returns null if NOLINT suppresses
  /// the finding or it is not in the project's code.
  Finding *report(clang::SourceRange Range, const llvm::Twine &Message);
  /// Does the same for an expression in \p Body. It also records the enclosing
  /// function, and the callee if \p At is a call or a launch. \p Cause is the
  /// faulty place in a macro, if that is not the text of \p At itself.
  Finding *report(const clang::Expr &At, const FunctionBody &Body,
                  const llvm::Twine &Message, Claim Claimed = {},
                  FixFactory Fixes = {}, clang::SourceLocation Cause = {});

  void note(Finding &To, clang::SourceLocation Loc,
            const llvm::Twine &Message) const;

  struct Reported {
    Finding Found;
    FixFactory Fixes;
  };
  std::vector<Reported> take() { return std::move(Findings); }

private:
  bool isSuppressed(clang::SourceLocation Loc);

  llvm::StringRef Check;
  Suppressions NoLint;
  std::vector<Reported> Findings;
};

} // namespace cutidy
