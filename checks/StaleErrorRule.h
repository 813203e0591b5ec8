// Decides whether a tolerated failure stays the last error until it does harm.
//
// A failure that is thrown, or handed to the caller, is followed to the code
// that catches or tests it. That goes no further than the unit, as otherwise
// each checked call would have all of its callers parsed.
#pragma once

#include "checks/solver/ClaimRule.h"

namespace cutidy {

class StaleErrorRule : public ClaimRule {
public:
  /// The Claim::Flags, which say what ways of going on count.
  enum Flag : uint8_t {
    /// The function goes on to a launch and its check.
    GoesOn = 1,
    /// It returns to code that is out of sight.
    LeavesProject = 2,
    /// It throws, or returns a result that tells of the failure.
    HandsOn = 4,
    /// Its result is that of a second attempt, and tells nothing of the first.
    ReplacesStatus = 8,
    /// It only answers whether the call works, so other units are searched too.
    IsProbe = 16,
    /// It jumps, and so most likely to code that only cleans up.
    Jumps = 32,
    /// It makes another attempt, so what it calls before that does return.
    TriesAgain = 64,
    /// It counts on this failure, so to return early is not to give up.
    IsExpected = 128,
  };

  std::optional<NoteList> decide(const ClaimedNode &Origin,
                                 ProgramAnalyses &Analyses) const override;
  bool isFalseInAnyProgram(const ClaimedNode &Origin,
                           ProgramAnalyses &Analyses) const override;
  void addQueries(const ClaimedNode &Origin, bool Holds,
                  ProgramAnalyses &Analyses,
                  QueryCollector &Queries) const override;
  void reword(Finding &Found, const ClaimedNode &Origin,
              ProgramAnalyses &Analyses) const override;
};

} // namespace cutidy
