// Puts the fixes of one file together, with the includes that they need.
//
// --fix, --diff, the language server and the clang-tidy plugin all go through
// this class, so that they make the same edits.
#pragma once

#include "checks/model/Finding.h"
#include "checks/source/Edits.h"
#include "checks/source/SourceText.h"
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cutidy {

class FixComposer {
public:
  explicit FixComposer(const SourceText &File) : File(File) {}

  enum class Result {
    Added,
    /// An earlier fix covers this finding too.
    AlreadyFixed,
    /// It would change text that an earlier fix changes in another way.
    Conflicts,
  };

  /// Adds a fix. Findings must come in source order. \p Header is what the fix
  /// has to include, with its quotes or brackets, or else empty.
  Result add(const Finding &Found, const Fix &Chosen, llvm::StringRef Header);

  /// Returns the edits of the code, without the includes.
  std::vector<Edit> codeEdits() const { return Edits.joined(); }

  /// Returns the edit that includes each header, by the header's spelling.
  std::map<std::string, Edit> includes() const;

private:
  const SourceText &File;
  EditSet Edits;
  /// The edits of the fixes so far , to recognise a repeat.
  std::set<std::vector<Edit>> Applied;
  std::optional<Location> LastFixed;
  /// The offsets of the fixes that need each header.
  std::map<std::string, std::vector<unsigned>> Uses;
};

} // namespace cutidy
