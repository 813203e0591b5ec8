// Gives a file its command: the database's, a neighbour's, or a guessed one.
#pragma once

#include "tool/project/Database.h"
#include "tool/project/Plan.h"
#include "tool/project/command/CompileCommand.h"
#include "tool/scan/IncludeGraph.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace cutidy {

/// A file with the options to compile it.
struct Recipe {
  /// As the compiler is given it.
  std::string File;
  std::string RealFile;
  std::string Directory;
  CompileOptions Options;
  Unit::Origin Flags = Unit::Origin::Guessed;
};

class UnitMaker {
public:
  /// Reads the entries' commands and finds the toolkit.
  static llvm::Expected<std::unique_ptr<UnitMaker>>
  create(const PlanRequest &Request, llvm::StringRef Root,
         const Database &Commands);

  UnitMaker(const PlanRequest &Request, llvm::StringRef Root, Toolkit Cuda,
            std::vector<Recipe> Listed);

  /// One for each entry of the database.
  llvm::ArrayRef<Recipe> listed() const { return Listed; }
  /// For a file without an entry.
  Recipe improvise(llvm::StringRef File);

  Closure closureOf(const Recipe &Source);
  Unit makeUnit(const Recipe &Source);

  IncludeGraph &graph() { return Graph; }

private:
  const Recipe *neighbourOf(llvm::StringRef File, bool IsCuda) const;

  PlanRequest Request;
  ClangCommands Commands;
  IncludeGraph Graph;
  std::vector<Recipe> Listed;
  /// By folder, the closest entry below it: for host code, and for CUDA.
  llvm::StringMap<const Recipe *> Neighbours[2];
};

} // namespace cutidy
