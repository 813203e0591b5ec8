// The automata that the solver itself uses, or that several checks share. An
// automaton that only one check needs belongs in that check's file.
#pragma once

#include "checks/solver/ProgramAnalyses.h"

namespace cutidy {

/// Ends a path where the program stops, and otherwise lets it go on.
Transition stopOrPass(const ProgramNode &Node);

/// Does the same, but ignores a path on which some status has failed.
Transition followSuccess(const ProgramNode &Node);

/// Whether \p Node uses the error that is pending in \p Channel.
bool usesError(const ProgramNode &Node, ErrorChannel Channel);

/// Accepts no path. It tells the paths that return from those that stop.
PathAutomaton terminationAutomaton(ProgramAnalyses &);

/// The same, without the paths on which a status has failed.
PathAutomaton successAutomaton(ProgramAnalyses &);

/// Accepts a path from a launch on which its error is never used. The path
/// turns where the error is erased.
PathAutomaton lostLaunchErrorAutomaton(ProgramAnalyses &);

/// The same for a call of the legacy API.
PathAutomaton lostLegacyErrorAutomaton(ProgramAnalyses &);

/// Accepts a path from a tolerated failure on which the check of a later launch
/// reads that failure. The path turns at the launch.
PathAutomaton staleErrorAutomaton(ProgramAnalyses &Analyses);

} // namespace cutidy
