// Bundles a parsed translation unit with the options and the platform that it
// is analysed for. It also tells the project's code from that of the toolkit
// and of other libraries.
#pragma once

#include "checks/analysis/ParseRecord.h"
#include "checks/analysis/StatusTypes.h"
#include "checks/model/AnalysisOptions.h"
#include "checks/model/Location.h"
#include "checks/platform/Platform.h"
#include "checks/source/SourceText.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include <memory>
#include <optional>

namespace cutidy {

/// Refers to everything that it is constructed from, which must outlive it.
class UnitContext {
public:
  UnitContext(clang::ASTContext &AST, clang::Preprocessor &PP,
              const AnalysisOptions &Options, const ParseRecord &Parse,
              const Platform &Gpu);

  clang::ASTContext &AST;
  clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  const AnalysisOptions &Options;
  const ParseRecord &Parse;
  const Platform &Gpu;
  const StatusTypes Statuses;
  /// A cache for failureTestOf(): the truth value with which a function reports
  /// a failed status, if it does. The key has the depth of the search too.
  mutable llvm::DenseMap<std::pair<const clang::FunctionDecl *, unsigned>,
                         std::optional<bool>>
      ResultsOnFailure;

  /// The functions that the project declares. UnitAnalysis fills this in after
  /// a parse error, when some calls can be resolved only by their names.
  mutable llvm::DenseMap<const clang::IdentifierInfo *,
                         llvm::SmallVector<const clang::FunctionDecl *, 1>>
      FunctionsByName;

  /// A cache for debugMacroAround(): whether a macro is defined under a debug
  /// switch.
  mutable llvm::DenseMap<const clang::MacroInfo *, bool> DebugMacros;
  /// A cache for droppedNamesIn(), sorted by location.
  mutable std::optional<std::vector<TokenName>> DroppedNames;

  /// Returns where to report \p Loc. A token of a macro argument is reported
  /// where it is written, and one of a macro body where the macro is used.
  Location locate(clang::SourceLocation Loc) const;
  /// Returns the path that \p File has in a Location.
  const std::string &pathOf(clang::FileID File) const;

  /// Returns the file as it is written. It is scanned on first use.
  const SourceText &textOf(clang::FileID File) const;
  /// Returns the offset of the place at which \p Loc is reported.
  unsigned offsetOf(clang::SourceLocation Loc) const;

  /// Returns the definition that \p Name has at \p Loc, or null.
  const clang::MacroInfo *macroAt(const clang::IdentifierInfo &Name,
                                  clang::SourceLocation Loc) const;
  /// Whether \p Macro is defined under an #if other than an include guard.
  bool isConditional(const clang::MacroInfo &Macro) const;

  /// Whether \p Loc is neither in a system header nor in the toolkit.
  bool isProjectCode(clang::SourceLocation Loc) const;
  /// Whether \p Loc is in a toolkit's include folder, even one given with -I.
  bool isToolkitCode(clang::SourceLocation Loc) const;
  /// Whether \p Loc is in a system header of one of the frameworkRoots().
  bool isFrameworkCode(clang::SourceLocation Loc) const;
  /// Whether \p Function belongs to the toolkit, a framework or the standard
  /// libraries. The analysis never follows calls into such functions.
  bool isLibraryFunction(const clang::FunctionDecl &Function) const;

private:
  struct FileInfo {
    std::string Path;
    bool IsToolkit = false;
    bool IsFramework = false;
  };
  const FileInfo &infoOf(clang::FileID File) const;
  bool isInToolkit(llvm::StringRef Folder) const;

  mutable llvm::DenseMap<clang::FileID, std::unique_ptr<FileInfo>> Files;
  mutable llvm::DenseMap<clang::FileID, std::unique_ptr<SourceText>>
      SourceTexts;
  mutable llvm::StringMap<bool> ToolkitFolders;
};

} // namespace cutidy
