// The fixes of a finding, as plain data. A unit proposes several candidates,
// and the FixSelector ranks them once the whole program is known.
//
// Here a "check" is the macro or function that a fix inserts, such as
// CUDA_CHECK.
#pragma once

#include "checks/model/FunctionFacts.h"
#include "checks/model/Reaction.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cutidy {

/// Replaces a range of bytes in a file.
struct Edit {
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// The name of a check that is a plain `if`, with no macro or function.
constexpr char PlainIf[] = "if";

/// Where a fix gets its check from, in order of preference.
enum class CheckSource : uint8_t {
  Configuration,
  ProjectLaunchCheck,
  ProjectCallCheck,
  /// A check of the last error, written after a call.
  ProjectLastErrorCheck,
  /// The way in which code nearby hands a failure to its caller.
  HandOn,
  RuntimeHeader,
};

enum class CheckPurpose : uint8_t {
  /// The check is given the status of a call.
  Status,
  /// It tests the last error, after a launch or after a call.
  AfterLaunch,
  AfterCall,
};

/// What one unit can tell of a check. The rest depends on other units.
struct CheckEffects {
  Reaction OnFailure;
  /// The functions of other units that it calls on a failure.
  std::vector<Symbol> Handlers;
  /// Whether it leaves the whole work to Handlers, so that nothing in the unit
  /// shows it to be a check.
  bool Delegates = false;
  /// Whether Handlers have to fetch the last error too.
  bool DelegatesRead = false;
  /// Whether its throw is a host's own kind of error, and no C++ exception.
  bool RaisesInHost = false;
  /// Whether it tests the last error, which an earlier call may have set.
  bool ReadsLastError = false;
  bool ClearsLastError = false;
  /// Whether the fix drops any earlier error before the launch that it checks.
  bool StartsClean = false;
  /// Whether it ignores the error that a runtime gives while it is unloading.
  bool IsQuietAtExit = false;
  /// Whether it neither logs a failure nor gives it to a handler.
  bool IsSilent = false;

  bool operator==(const CheckEffects &) const = default;
};

/// How common a way of writing a check is around a finding.
struct CheckUsage {
  /// Identifies the way in all units. See UsedCheck::Form.
  std::string Form;
  unsigned InFunction = 0;
  unsigned InFile = 0;
  /// Whether the file defines the check, which it would not do for nothing.
  bool IsDefinedInFile = false;
  /// For a call that frees something: how often the file has it on such calls.
  /// Many projects only log those.
  unsigned OnReleases = 0;
  /// Whether the function has it on something other than such a call.
  bool IsOnWork = false;
  /// If this is not empty, the fix is only right if the project already has
  /// this Form somewhere, or the fix's own.
  std::string NeedsPrecedent;
  /// Whether the check is of a framework that the unit does not include. Only
  /// its use by a file in the same folder shows that the header is at hand.
  bool NeedsNeighbour = false;
  /// Whether no precedent is needed if the check turns out to stop the program.
  bool MayStopInstead = false;
  /// Whether it waits for the device, and so slows a program that works.
  bool Waits = false;
  /// The file that defines the check, if it is one of the project's.
  std::string DefinedIn;

  bool operator==(const CheckUsage &) const = default;
};

struct Fix {
  /// The text shown to the user: "wrap the call in CUDA_CHECK".
  std::string Description;
  /// The edits are sorted and never overlap.
  std::vector<Edit> Edits;
  /// If the fix mends a macro or a function, this is the file that defines it.
  /// Otherwise it is empty, and the edits are in the file of the finding.
  std::string MacroFile;

  /// The macro or function that checks.
  std::string CheckName;
  CheckSource Source = CheckSource::RuntimeHeader;
  CheckEffects Effects;
  CheckUsage Usage;
  /// Whether the fix adds a check of the last error after a launch.
  bool ChecksLaunch = false;

  /// The faults that the same patch has to mend, or else this fix does harm.
  /// One may be that its check repeats a failed call, or would find a stale
  /// error.
  std::vector<Location> NeedsMends;
  /// The fault that this fix mends, if others may rely on that. For a macro it
  /// is not set, as that is the finding's Cause and all uses have to agree.
  std::optional<Location> Mends;
  /// Whether an include of cutidy/check.h has to be added.
  bool NeedsRuntimeHeader = false;
  /// The names that a copy of that header must have. An old one lacks some.
  std::vector<std::string> RuntimeNames;
  /// The header that has to be included for the check, if any.
  std::string NeedsHeader;
  /// Whether a table, the configuration or the file's own use vouches for the
  /// check, so that it is used even if its header is not at hand to verify it.
  bool IsVouchedFor = false;

  /// \p Text is that of a copy of the runtime header.
  bool worksWithRuntimeHeader(llvm::StringRef Text) const {
    return llvm::all_of(RuntimeNames, [&](llvm::StringRef Name) {
      // The name of one macro begins that of another.
      return Name.starts_with("CUTIDY_")
                 ? Text.contains("define " + Name.str() + "(")
                 : Text.contains(Name);
    });
  }
  bool operator==(const Fix &) const = default;
};

/// A place in a function, which is identified by its FunctionFacts::Where.
struct CodePosition {
  Location Function;
  Location Where;

  bool operator==(const CodePosition &) const = default;
};

/// The possible fixes of one finding.
struct FixCandidates {
  /// Once the fixes are chosen, the first is the one to show and apply.
  std::vector<Fix> Candidates;
  /// Why there is no candidate: "it is in device code".
  std::string WhyNone;
  /// What speaks against the likeliest of the project's checks, if anything
  /// does: "MUST throws, and nothing would catch that here".
  std::string Objection;
  /// Whether the configuration names a fatal check that does not fit. No other
  /// may then take its place, unless the fix has to be non-fatal anyway.
  bool LacksNamedCheck = false;
  /// Whether the finding is in `main`, which owns the process.
  bool IsInMain = false;
  /// Whether the call also fails in correct programs.
  bool IsRoutine = false;
  /// Whether a check follows that the build at hand has switched off.
  bool HasIdleCheck = false;
  /// Whether it is a launch that an empty input would give an empty grid.
  bool MayHaveEmptyGrid = false;
  /// Whether it is a release, and the function has more to release after it.
  bool PrecedesRelease = false;
  /// What the statements around the finding rule out.
  ConstraintSet Constraints = 0;
  /// The place of the finding, and then that of each lambda around it. Their
  /// callers can rule out more.
  std::vector<CodePosition> Positions;
  /// Fixes that have BlankName for their check, so that a check which only
  /// other units can see may be filled in.
  std::vector<Fix> Blanks;
  /// The names in what those would check.
  std::vector<std::string> OperandNames;

  static constexpr llvm::StringLiteral BlankName = "@check@";

  std::string whyNoOwnCheck() const {
    return Objection.empty() ? "the project has no check that fits here"
                             : Objection;
  }
  /// Returns the chosen fix, or null.
  const Fix *chosen() const {
    return Candidates.empty() ? nullptr : &Candidates.front();
  }
  /// Does the same, unless the fix mends a macro's definition.
  const Fix *chosenInPlace() const {
    return chosen() && chosen()->MacroFile.empty() ? chosen() : nullptr;
  }

  bool operator==(const FixCandidates &) const = default;
};

/// A way in which one function already checks errors.
struct UsedCheck {
  /// The macro or function that checks.
  std::string Name;
  /// What it checks and how it is written, without spaces: "cublas CHECK(@)".
  std::string Form;
  CheckEffects Effects;
  /// The FunctionFacts::Where of the function.
  Location Function;
  /// This is 0 for a check that the unit only has in reach.
  unsigned Count = 0;
  /// If it works in any file which includes a header of the project's, this is
  /// that header.
  std::string Header;
  /// The variables that it declares around its argument.
  std::vector<std::string> ShadowedNames;
  CheckPurpose Purpose = CheckPurpose::Status;
  /// Whether it checks only in a debug build, or in a way that can't be
  /// followed. No fix uses it then, but it is still the project's way.
  bool IsUnusable = false;
  /// Whether the function is in a copy of another project, whose habits are not
  /// this one's. The engine sets this.
  bool IsVendored = false;
};

} // namespace cutidy
