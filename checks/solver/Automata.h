// The automata that the solver itself uses, or that several checks share. An
// automaton that only one check needs belongs in that check's file.
#pragma once

#include "checks/solver/ProgramAnalyses.h"

namespace cutidy {

/// Ends a path where the program stops, and otherwise continues it.
Transition stopOrContinue(const ProgramNode &Node);

/// Does the same, but ignores a path on which some status has failed, since the
/// program has noticed a failure there.
Transition followSuccess(const ProgramNode &Node);

/// Whether \p Node uses the error that is pending in \p Channel.
bool usesError(const ProgramNode &Node, ErrorChannel Channel);

/// Whether \p Node clears the runtime's last error, or is unresolved and may.
bool mayClearError(const ProgramNode &Node);

/// Accepts no path. Its summaries tell whether paths return or stop the
/// program.
PathAutomaton terminationAutomaton(ProgramAnalyses &);

/// Like terminationAutomaton, but ignores paths on which a status has failed.
PathAutomaton successAutomaton(ProgramAnalyses &);

/// Accepts a path at the first read of the last error.
PathAutomaton firstReadAutomaton(ProgramAnalyses &);

/// Accepts a path at the first step that may or may not be a check.
PathAutomaton firstUndecidedAutomaton(ProgramAnalyses &);

/// Accepts a path from a launch on which its error is never used. The second
/// state means that the error has been erased.
PathAutomaton lostLaunchErrorAutomaton(ProgramAnalyses &);

/// Like lostLaunchErrorAutomaton, which takes an Undecided step for a check,
/// but this takes it for none.
PathAutomaton possiblyLostErrorAutomaton(ProgramAnalyses &);

/// Like lostLaunchErrorAutomaton, for a call of the legacy API.
PathAutomaton lostLegacyErrorAutomaton(ProgramAnalyses &);

/// Accepts a path that launches or clears before it uses the last error.
PathAutomaton replacedErrorAutomaton(ProgramAnalyses &);

/// Accepts a path that stops the program or clears the last error, or may.
PathAutomaton endsErrorAutomaton(ProgramAnalyses &);

/// Accepts a path from a tolerated failure on which the check of a later
/// launch, or a library's algorithm, reads that failure. The second state means
/// that the launch has happened.
PathAutomaton staleErrorAutomaton(ProgramAnalyses &Analyses);

} // namespace cutidy
