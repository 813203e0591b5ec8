#include "checks/analysis/UnresolvedNames.h"
#include "checks/platform/Frameworks.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cutidy {

static bool hasWord(StringRef Name, llvm::ArrayRef<StringRef> Words) {
  auto IsWordBoundary = [&](size_t At) {
    if (At == 0 || At == Name.size() || !llvm::isAlpha(Name[At - 1]) ||
        !llvm::isAlpha(Name[At]))
      return true;
    return llvm::isUpper(Name[At]) &&
           (llvm::isLower(Name[At - 1]) ||
            (At + 1 < Name.size() && llvm::isLower(Name[At + 1])));
  };
  return llvm::any_of(Words, [&](StringRef Word) {
    for (size_t At = Name.find_insensitive(Word); At != StringRef::npos;
         At = Name.find_insensitive(Word, At + 1))
      if (IsWordBoundary(At) && IsWordBoundary(At + Word.size()))
        return true;
    return false;
  });
}

bool soundsLikeCheck(StringRef Name) {
  if (hasWord(Name, {"eq", "ne", "lt", "le", "gt", "ge"}))
    return false;
  // Capitals hide the boundary in a name such as CUERR.
  return Name.ends_with("ERR") || Name.ends_with("CHK") ||
         hasWord(Name, {"check", "chk", "error", "errors", "err", "assert",
                        "verify", "safe", "last"});
}

bool soundsLikeAssertion(StringRef Name) {
  return hasWord(Name, {"check", "enforce", "verify"}) &&
         !hasWord(Name, {"debug"}) && reactionByName(Name).stops();
}

Reaction reactionByName(StringRef Name) {
  if (hasWord(Name, {"return", "ret", "goto"}))
    return {.Leaves = true};
  if (hasWord(Name, {"throw", "raise"}))
    return {.Throws = true};
  bool MayStop =
      hasWord(Name, {"fatal", "abort", "exit", "panic", "die", "terminate"}) ||
      (hasWord(Name,
               {"check", "enforce", "verify", "assert", "fail", "error"}) &&
       !hasWord(Name, {"log", "print", "warn", "string", "name"}));
  return {.Exits = MayStop && !isOfThrowingFramework(Name), .Throws = MayStop};
}

} // namespace cutidy
