// Makes the translation unit for a file. Its command comes from the database,
// is borrowed from a nearby file in the database, or is guessed.
#pragma once

#include "tool/project/Database.h"
#include "tool/project/FrameworkFolders.h"
#include "tool/project/Plan.h"
#include "tool/scan/FolderGuesser.h"
#include "tool/scan/GuardedCode.h"
#include <memory>

namespace cutidy {

/// A file with the options to compile it.
struct CompileEntry {
  /// The path with links unresolved, as the compiler gets it.
  std::string File;
  std::string RealFile;
  std::string Directory;
  CompileOptions Options;
  CommandOrigin Origin = CommandOrigin::Guessed;

  /// TranslationUnit explains these three.
  std::vector<std::string> OnlyReportIn, ConditionalIncludes, GuessedMacros;
  /// False if a scan has shown that no macro could reveal GPU code.
  bool MayHaveGpuCode = true;
  /// Whether it uses the runtime without including its header. It then relies
  /// on its compiler for that, or on a header that is missing.
  bool LacksRuntimeHeader = false;

  bool isGpuLanguage() const {
    return languageOf(File, Options) == Language::Gpu;
  }
};

CompileEntry withMacros(CompileEntry Entry, const MacroChoice &Choice);

class UnitFactory {
public:
  /// Reads the database's commands and finds the toolkits. \p Scanner must
  /// outlive the factory.
  static llvm::Expected<std::unique_ptr<UnitFactory>>
  create(const PlanRequest &Request, llvm::StringRef Root,
         const Database &Commands, DependencyScanner &Scanner);

  UnitFactory(const PlanRequest &Request, llvm::StringRef Root,
              std::vector<Toolkit> Toolkits,
              std::vector<CompileEntry> DatabaseEntries,
              DependencyScanner &Scanner);

  /// Returns the entries that come from the database.
  llvm::ArrayRef<CompileEntry> databaseEntries() const {
    return DatabaseEntries;
  }

  /// Borrows or guesses the options for a file that is not in the database.
  CompileEntry inferEntry(llvm::StringRef File);

  TranslationUnit makeUnit(const CompileEntry &Source);

  /// Follows the entry's includes, and guesses the folders that it lacks.
  DependencyScan scan(const CompileEntry &Source);

  /// Returns nothing if the file does not exist.
  std::optional<GuardedCode> guardedCodeOf(const CompileEntry &Source);
  /// Returns null if the file does not exist.
  const ScannedFile *fileAt(llvm::StringRef Path) {
    return Scanner.fileAt(Path);
  }
  const SourceListing &listing(llvm::StringRef Folder) {
    return Guesser.listing(Folder);
  }

private:
  CompileCommand commandFor(const CompileEntry &Source);
  const CompileEntry *neighbourOf(llvm::StringRef File,
                                  bool IsGpuLanguage) const;

  DependencyScanner &Scanner;
  PlanRequest Request;
  /// The index is a PlatformId.
  std::vector<Toolkit> Toolkits;
  FolderGuesser Guesser;
  FrameworkFolders Frameworks;
  std::vector<CompileEntry> DatabaseEntries;
  /// Maps each folder to the shallowest entry below it. The index is whether
  /// the entry is in the GPU dialect.
  llvm::StringMap<const CompileEntry *> Neighbours[2];
};

} // namespace cutidy
