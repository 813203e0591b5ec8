// Gives a file its command: the database's, a neighbour's, or a guessed one.
#pragma once

#include "tool/project/Database.h"
#include "tool/project/Plan.h"
#include "tool/scan/FolderGuesser.h"
#include <memory>

namespace cutidy {

/// A file with the options to compile it.
struct CompileEntry {
  /// As the compiler is given it.
  std::string File;
  std::string RealFile;
  std::string Directory;
  CompileOptions Options;
  CommandOrigin Origin = CommandOrigin::Guessed;

  bool isGpuLanguage() const {
    return languageOf(File, Options) == Language::Gpu;
  }
};

class UnitFactory {
public:
  /// Reads the database's commands and finds the toolkit. \p Scanner must
  /// outlive the factory.
  static llvm::Expected<std::unique_ptr<UnitFactory>>
  create(const PlanRequest &Request, llvm::StringRef Root,
         const Database &Commands, DependencyScanner &Scanner);

  UnitFactory(const PlanRequest &Request, llvm::StringRef Root,
              Toolkit Installed, std::vector<CompileEntry> Listed,
              DependencyScanner &Scanner);

  /// Returns one entry for each of the database's.
  llvm::ArrayRef<CompileEntry> listed() const { return Listed; }

  /// Makes up an entry for a file that the database does not have.
  CompileEntry inferEntry(llvm::StringRef File);

  TranslationUnit makeUnit(const CompileEntry &Source);

  /// Follows the entry's includes, and guesses the folders that it lacks.
  DependencyScan scan(const CompileEntry &Source);

  const SourceListing &listing(llvm::StringRef Folder) {
    return Guesser.listing(Folder);
  }

  DependencyScanner &Scanner;

private:
  const CompileEntry *neighbourOf(llvm::StringRef File,
                                  bool IsGpuLanguage) const;

  PlanRequest Request;
  Toolkit Installed;
  FolderGuesser Guesser;
  std::vector<CompileEntry> Listed;
  /// The closest entry below each folder: for host code, and for the GPU
  /// dialect.
  llvm::StringMap<const CompileEntry *> Neighbours[2];
};

} // namespace cutidy
