// Decides where a check may leave its function early. It must not skip the
// function's clean-up, and the caller has to learn of the failure.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "checks/model/FunctionFacts.h"

namespace cutidy {

/// Where a function's file already has a check.
struct Precedents {
  /// The offsets of its uses in the function itself.
  llvm::SmallVector<unsigned> InFunction;
  /// Whether a function with the same result type uses it.
  bool InLikeFunction = false;
};

class EarlyExits {
public:
  explicit EarlyExits(const FunctionBody &Body);

  /// Whether a check at \p Loc may return and jump as \p Behavior says.
  bool allow(const CheckBehavior &Behavior, clang::SourceLocation Loc,
             const Precedents &Known) const;

  /// Whether the function has yet to unlock something at \p Loc.
  bool holdsLock(clang::SourceLocation Loc) const;

private:
  /// A call that frees or unlocks, and the offset from which it is owed.
  struct Release {
    unsigned Offset = 0;
    unsigned OwedFrom = 0;
    bool IsUnlock = false;
  };
  /// The offsets at which a local first has a value, and is last mentioned.
  struct Lifetime {
    unsigned Ready = UINT_MAX;
    unsigned LastMention = 0;
  };

  void addRelease(const clang::Expr &Call, bool IsUnlock);
  void addHostBrackets();
  void addReturn(const clang::Expr &Value);
  bool skipsRelease(unsigned From, unsigned To, const Precedents &Known) const;
  bool tellsFailure(const ReturnedValue &Value, bool Logs,
                    const Precedents &Known) const;
  bool mayJump(llvm::StringRef Label, unsigned From,
               const CheckBehavior &Behavior, const Precedents &Known) const;

  const FunctionBody &Body;
  std::vector<ConstrainedRegion> OpenMpRegions;
  std::vector<Release> Releases;
  llvm::DenseMap<const clang::VarDecl *, Lifetime> Locals;
  /// The constant that the last `return` gives, which is taken for success.
  std::optional<int64_t> FinalResult;
  /// Whether it only returns constants and statuses, and so computes no value.
  bool ReturnsCodes = true;
};

} // namespace cutidy
