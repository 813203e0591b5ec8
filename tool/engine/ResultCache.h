// Keeps the result of each unit in the cache, together with what it depends on.
#pragma once

#include "tool/frontend/shortcuts/QuickParse.h"
#include "tool/support/CacheStore.h"
#include <map>

namespace cutidy {

/// One of these serves for as long as no file changes.
class ResultCache {
public:
  /// \p Root is as in SchedulerOptions. \p Checker sees the \p Unsaved texts.
  ResultCache(CacheStore &Store, llvm::StringRef Root, const Overlay &Unsaved,
              DependencyChecker &Checker)
      : Store(Store), Root(Root), Unsaved(Unsaved), Checker(Checker) {}

  /// Returns nothing if there is no result that is up to date.
  std::optional<UnitResult> get(const TranslationUnit &Input,
                                const AnalysisOptions &Options);

  /// \p Bytes is the encoded \p Parsed, and \p Header the precompiled header
  /// that the unit was offered, or null.
  void put(const TranslationUnit &Input, const AnalysisOptions &Options,
           const PrecompiledHeader *Header, const ParsedUnit &Parsed,
           llvm::StringRef Bytes);

private:
  std::string keyOf(const TranslationUnit &Input,
                    const AnalysisOptions &Options);
  bool isHeaderUpToDate(uint64_t DependenciesId);

  CacheStore &Store;
  llvm::StringRef Root;
  const Overlay &Unsaved;
  DependencyChecker &Checker;
  std::map<uint64_t, bool> IsHeaderUpToDate = {{0, true}};
};

} // namespace cutidy
