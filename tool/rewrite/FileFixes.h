// A file while its fixes are being settled.
#pragma once

#include "checks/source/SourceText.h"
#include "tool/rewrite/IncludingUnits.h"
#include "tool/rewrite/Patch.h"
#include "clang/Format/Format.h"
#include <optional>

namespace cutidy {

/// A finding, and the candidate that is being tried for it.
struct Attempt {
  const Finding *Of = nullptr;
  size_t Choice = 0;
  /// Why the first candidate was given up.
  std::string Why;

  /// Null once all are given up.
  const Fix *current() const {
    const std::vector<Fix> &All = Of->Fixes.Candidates;
    return Choice < All.size() ? &All[Choice] : nullptr;
  }
};

class FileFixes {
public:
  FileFixes(std::string Path, std::string Text,
            std::vector<const IncludingUnit *> IncludedBy)
      : Path(std::move(Path)), Before(std::move(Text)), Source(Before),
        IncludedBy(std::move(IncludedBy)) {}
  FileFixes(const FileFixes &) = delete;

  const std::string Path;
  const std::string Before;
  const SourceText Source;
  const std::vector<const IncludingUnit *> IncludedBy;

  /// In the order of the file.
  std::vector<Attempt> Attempts;
  /// How it names the runtime header, and whether that is the project's copy.
  std::string RuntimeInclude;
  bool UsesCopy = false;
  /// How it names each header that the configuration gives.
  llvm::StringMap<std::string> Spellings;
  std::optional<clang::format::FormatStyle> Style;

  /// The file with the current fixes of the first \p Count attempts.
  FileChange compose(size_t Count = SIZE_MAX) const;
};

} // namespace cutidy
