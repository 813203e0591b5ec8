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
struct CompileEntry {
  /// As the compiler is given it.
  std::string File;
  std::string RealFile;
  std::string Directory;
  CompileOptions Options;
  TranslationUnit::Origin Flags = TranslationUnit::Origin::Guessed;
};

class UnitFactory {
public:
  /// Reads the entries' commands and finds the toolkit.
  static llvm::Expected<std::unique_ptr<UnitFactory>>
  create(const PlanRequest &Request, llvm::StringRef Root,
         const Database &Commands);

  UnitFactory(const PlanRequest &Request, llvm::StringRef Root, Toolkit Cuda,
              std::vector<CompileEntry> Listed);

  /// One for each entry of the database.
  llvm::ArrayRef<CompileEntry> listed() const { return Listed; }
  /// For a file without an entry.
  CompileEntry inferEntry(llvm::StringRef File);

  Closure closureOf(const CompileEntry &Source);
  TranslationUnit makeUnit(const CompileEntry &Source);

  IncludeGraph &graph() { return Graph; }

private:
  const CompileEntry *neighbourOf(llvm::StringRef File, bool IsCuda) const;

  PlanRequest Request;
  ClangCommands Commands;
  IncludeGraph Graph;
  std::vector<CompileEntry> Listed;
  /// By folder, the closest entry below it: for host code, and for CUDA.
  llvm::StringMap<const CompileEntry *> Neighbours[2];
};

} // namespace cutidy
