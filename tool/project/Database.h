// Reads compile_commands.json.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

struct DatabaseEntry {
  /// Absolute, as the compiler is given it: its includes are found from there.
  std::string File;
  std::string RealFile;
  std::string Directory;
  std::vector<std::string> Command;
};

/// From the checkout that a database was written for to the one that holds it.
struct Relocation {
  std::string From;
  std::string To;

  std::string apply(llvm::StringRef Text) const;
};

struct Database {
  std::string Path;
  /// Those for C, C++ and CUDA files that exist.
  std::vector<DatabaseEntry> Entries;
  /// If there are none: why, and what to do.
  std::string WhyEmpty;
  std::vector<std::string> Remarks;
  /// The entries have been moved; the paths in their options files have not.
  Relocation Moved;
};

/// \p Path is the file or its folder. The paths of a database that was written
/// for another checkout are moved to the checkout that holds it.
llvm::Expected<Database> loadDatabase(llvm::StringRef Path);

/// The database in \p Folder or in a usual build folder of it; else empty.
std::string findDatabase(llvm::StringRef Folder);

} // namespace cutidy
