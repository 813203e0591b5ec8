// The state of one file while its fixes are being chosen and verified.
#pragma once

#include "checks/source/SourceText.h"
#include "tool/rewrite/IncludingUnits.h"
#include "tool/rewrite/Patch.h"
#include "clang/Format/Format.h"
#include <deque>
#include <optional>

namespace cutidy {

/// A finding, and the candidate fix that is being tried for it.
struct FixAttempt {
  const Finding *ForFinding = nullptr;
  /// The candidates that are left. The first is the current one.
  std::deque<const Fix *> Candidates;
  /// What to tell the user if no candidate is left.
  std::string Why;

  /// Returns null if all candidates were rejected.
  const Fix *current() const {
    return Candidates.empty() ? nullptr : Candidates.front();
  }
  /// Returns the fault that the current candidate mends for other fixes too.
  std::optional<Location> mendedFault() const;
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

  /// The attempts, in source order.
  std::vector<FixAttempt> Attempts;
  /// How the file includes the runtime header, and whether that is the
  /// project's copy.
  std::string RuntimeInclude;
  bool UsesCopy = false;
  /// How the file includes each header that a Fix::NeedsHeader names.
  llvm::StringMap<std::string> Spellings;
  /// The include folders of units that read the headers which the fixes need. A
  /// guessed command has only those that the file needed so far.
  std::vector<Flag> BorrowedFolders;
  std::optional<clang::format::FormatStyle> Style;

  /// Whether the file is used as a header, and not only as a main file.
  bool isHeader() const;

  /// Returns whether there were any such candidates.
  bool dropCandidates(llvm::function_ref<bool(const Fix *)> IsUnfit,
                      const std::string &Why);

  /// Applies the current fixes of the first \p Count attempts.
  FileChange compose(size_t Count = SIZE_MAX) const;

private:
  /// The edits of the last compose(), before and after formatting, which is
  /// slow.
  mutable std::vector<Edit> Unformatted, Formatted;
};

} // namespace cutidy
