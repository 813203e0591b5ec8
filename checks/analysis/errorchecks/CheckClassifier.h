// Decides whether one macro, function or form is a check, by trying it in the
// CheckMacroInterpreter. A check is recognised by what it does, never by its
// name.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/analysis/errorchecks/FrameworkChecks.h"
#include <list>

namespace cutidy {

class CheckClassifier {
public:
  explicit CheckClassifier(const UnitAnalysis &Analysis)
      : Frameworks(Analysis.Unit), Analysis(Analysis),
        Source(Analysis.Unit.PP) {}

  /// Returns what the macro or function called \p Name does in \p Context, or
  /// why it is not a check.
  std::variant<ErrorCheck, Rejection> classify(llvm::StringRef Name,
                                               const CheckContext &Context,
                                               MessagePlace Message,
                                               MacroDefinitions &UsedMacros);

  /// Returns null unless \p Name is a check, with or without a message.
  /// \p Function is the overload that is meant, or null for a macro. The result
  /// is cached, and lives as long as this object.
  const ErrorCheck *named(llvm::StringRef Name,
                          const clang::FunctionDecl *Function,
                          const CheckContext &Context);

  /// Does the same for \p Form, which the project puts around a status of the
  /// context's library.
  const ErrorCheck *written(const CheckForm &Form, const CheckContext &Context);

  const clang::MacroInfo *macroAt(llvm::StringRef Name,
                                  clang::SourceLocation Loc) const;

  FrameworkChecks Frameworks;

private:
  struct Usage {
    unsigned Count = 0;
    bool HasStatusCall = false;
  };
  struct CacheEntry {
    /// The entry holds wherever these macros are the same.
    MacroDefinitions UsedMacros;
    std::optional<ErrorCheck> Check;
  };

  const ErrorCheck *
  cached(llvm::StringRef Key, const clang::FunctionDecl *Function,
         const CheckContext &Context,
         llvm::function_ref<std::optional<ErrorCheck>(MacroDefinitions &)>
             Classify);
  std::variant<ErrorCheck, Rejection> interpret(const CheckForm &Form,
                                                const CheckContext &Context,
                                                MacroDefinitions &UsedMacros);
  Usage usageOf(llvm::StringRef Name);
  void countUses(const FunctionBody &Body);

  const UnitAnalysis &Analysis;
  SpellingSource Source;
  llvm::BumpPtrAllocator Memory;
  llvm::UniqueStringSaver Saver{Memory};
  std::optional<llvm::StringMap<Usage>> Uses;
  /// The key is a name or a form, the function, the scope, the library and
  /// IsForLaunch.
  std::map<
      std::tuple<const char *, const void *, const void *, const void *, bool>,
      std::list<CacheEntry>>
      Cache;
};

/// Returns the innermost class or namespace around \p Function. For an
/// instantiated class, returns its pattern.
const clang::DeclContext &scopeOf(const clang::FunctionDecl &Function);

} // namespace cutidy
