#include "checks/fixes/RuntimeChecks.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cutidy {

struct RuntimeMacro {
  /// For a launch, "_LAUNCH" goes between the two parts of the name.
  StringRef Stem, Suffix;
  Reaction OnFailure;
  bool ClearsLastError = true;
};

constexpr RuntimeMacro RuntimeMacros[] = {
    {"CUTIDY_CHECK", "_RETURN", {.Leaves = true}},
    {"CUTIDY_CHECK", "_THROW", {.Throws = true}},
    {"CUTIDY_CHECK", "", {.Exits = true}},
    {"CUTIDY_REPORT", "", {}},
    {"CUTIDY_REPORT", "_KEEP", {}, /*ClearsLastError=*/false}};

std::vector<Fix> runtimeFixes(const FixRequest &Request, bool MayReturn,
                              bool NeedsInclude) {
  bool IsLaunch = Request.Stream.has_value();
  // A template and its instantiation may differ on whether the stream is safe
  // to name again. They then still agree on leaving it out.
  llvm::SmallVector<std::string, 2> Arguments = {Request.Stream.value_or("")};
  if (!Arguments.front().empty())
    Arguments.emplace_back();

  std::vector<Fix> Fixes;
  for (const RuntimeMacro &Macro : RuntimeMacros) {
    if ((Macro.OnFailure.Leaves && !MayReturn) ||
        (Macro.OnFailure.Throws &&
         !Request.At.Body.Unit.AST.getLangOpts().CXXExceptions) ||
        (!Macro.ClearsLastError && !Request.Lib.isRuntime()))
      continue;
    std::string Name =
        (Macro.Stem + (IsLaunch ? "_LAUNCH" : "") + Macro.Suffix).str();
    for (const std::string &Stream : Arguments)
      if (Edits Change = Request.Write(
              {llvm::join_items("(", Name, Stream), ")",
               Macro.OnFailure.Leaves ? StatementShape::Statement
                                      : StatementShape::Expression});
          !Change.empty())
        Fixes.push_back(
            {.Description = llvm::join_items(" ", Request.Verb, Name),
             .Edits = std::move(Change),
             .CheckName = Name,
             .Effects = {.OnFailure = Macro.OnFailure,
                         .ReadsLastError = IsLaunch,
                         .ClearsLastError =
                             Macro.ClearsLastError && Request.Lib.isRuntime(),
                         .IsQuietAtExit = true},
             .ChecksLaunch = IsLaunch,
             .NeedsRuntimeHeader = NeedsInclude,
             .RuntimeNames = {Name, Request.Lib.Success.str()}});
  }
  return Fixes;
}

} // namespace cutidy
