// Decides through which command each requested file is analysed. A header is
// analysed through a source that includes it, wherever there is one.
#pragma once

#include "tool/project/UnitFactory.h"
#include <set>

namespace cutidy {

struct RequestedFiles {
  /// The real paths of the files and folders that the user named.
  std::set<std::string, std::less<>> Paths;
  /// The sources and headers among and below them.
  std::set<std::string> Files;
};

struct ChosenEntries {
  /// The entries that cover the requested files.
  std::vector<CompileEntry> Covering;
  /// The rest of the database.
  std::vector<CompileEntry> Others;
  /// The headers with GPU code, in other projects' folders, that no entry
  /// includes.
  std::vector<std::string> UnusedHeaders;
};

ChosenEntries chooseEntries(const RequestedFiles &Requested,
                            llvm::StringRef Root, const PlanRequest &Request,
                            UnitFactory &Factory);

} // namespace cutidy
