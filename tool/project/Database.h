// Finds and reads compile_commands.json, and repairs the paths of one that was
// written for another checkout.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

struct DatabaseEntry {
  /// The absolute path with links unresolved, as the compiler gets it. Its
  /// includes are found relative to this.
  std::string File;
  std::string RealFile;
  std::string Directory;
  std::vector<std::string> Command;
};

/// Maps paths from the checkout that a database was written for to the one that
/// now holds it.
struct Relocation {
  std::string From;
  std::string To;

  /// Relocates a path, or an option such as -I/path. Other text is unchanged.
  std::string apply(llvm::StringRef Text) const;
};

struct Database {
  std::string Path;
  /// The entries for C, C++ and CUDA files that exist.
  std::vector<DatabaseEntry> Entries;
  /// If Entries is empty, this says why and what to do about it.
  std::string WhyEmpty;
  std::vector<std::string> Remarks;
  /// This has been applied to Entries, but not to the paths in options files.
  Relocation Moved;
};

/// \p Path is the file or its folder. The paths of a database that was written
/// for another checkout are moved to the checkout that holds it.
llvm::Expected<Database> loadDatabase(llvm::StringRef Path);

/// Returns the path of the database in \p Folder or in one of its usual build
/// folders, or "" if there is none.
std::string findDatabase(llvm::StringRef Folder);

} // namespace cutidy
