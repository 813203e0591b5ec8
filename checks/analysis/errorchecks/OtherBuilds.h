// Reasons about the builds that were not analysed, from the #if branches that
// the preprocessor skipped. A fix has to work in every build that compiles its
// line.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "llvm/ADT/DenseSet.h"

namespace cutidy {

/// A #define as it is written.
struct MacroText {
  std::vector<std::string> Parameters;
  std::vector<std::string> Body;
  /// Where its name stands. It is set only for another build's definition.
  clang::SourceLocation Where;
};

/// Whether \p Token is a name that does no work in a macro, as in `(void)(x)`.
bool isIdleName(llvm::StringRef Token);

MacroText definitionOf(const clang::MacroInfo &Macro, const UnitContext &Unit);

/// Answers questions about all builds that compile one site.
class OtherBuilds {
public:
  OtherBuilds(clang::SourceLocation Site, const UnitContext &Unit);

  /// Whether each of them compiles \p Loc too. For the #define of \p Macro, an
  /// #if that defines that macro in all its branches does not count.
  bool allCompile(clang::SourceLocation Loc, llvm::StringRef Macro = "") const;

  /// Whether one of them may compile \p Loc.
  bool mayCompile(clang::SourceLocation Loc) const;

  /// Whether an #if decides that the file of \p Loc is included, and the site
  /// is not under it. Another build may then include a file in its place.
  bool mayReplaceFileOf(clang::SourceLocation Loc) const;

  /// Returns the definitions that the file of \p Active gives the macro \p Name
  /// in other builds.
  std::vector<MacroText> otherDefinitions(const clang::IdentifierInfo &Name,
                                          const clang::MacroInfo &Active) const;

private:
  struct Search {
    llvm::DenseSet<clang::FileID> Tried;
    /// The conditions that have been seen to guard the toolkit's headers.
    llvm::SmallVector<IfCondition, 1> ToolkitSwitches;
  };
  bool isAlwaysRead(clang::SourceLocation Loc, llvm::StringRef Macro,
                    Search &State) const;
  bool isAlwaysTaken(const DirectiveTable &Directives, unsigned Branch,
                     llvm::StringRef Macro, Search &State) const;
  /// Evaluates \p Condition from those that hold at the site. With
  /// \p AssumesToolkit, the macros of the toolkit count as they are here.
  Truth evaluate(const IfCondition &Condition, bool AssumesToolkit) const;

  const UnitContext &Unit;
  clang::SourceLocation Site;
  llvm::SmallVector<IfCondition, 4> AtSite;
};

/// Returns the places at which inactive code gives the library's function
/// \p Name a stand-in, as for a build without a GPU.
llvm::SmallVector<clang::SourceLocation, 1> stubsOf(llvm::StringRef Name,
                                                    const UnitContext &Unit);

} // namespace cutidy
