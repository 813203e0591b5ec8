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

namespace cutidy {

/// A parsed translation unit, and whose code each part of it is.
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
  /// What failureTestOf has found out about the results of functions.
  mutable llvm::DenseMap<const clang::FunctionDecl *, std::optional<bool>>
      FailedResults;

  /// Where \p Loc is shown: in a macro's argument, there; in a macro's body,
  /// where the macro is used.
  Location locate(clang::SourceLocation Loc) const;
  /// The name that \p File has in a Location.
  const std::string &pathOf(clang::FileID File) const;

  /// Returns the file as it is written. It is scanned on first use.
  const SourceText &textOf(clang::FileID File) const;

  /// Neither in a system header nor in the toolkit.
  bool isProjectCode(clang::SourceLocation Loc) const;
  /// In a toolkit's include folder, even if that came through plain -I.
  bool isToolkitCode(clang::SourceLocation Loc) const;
  /// A function of the toolkit or of the standard libraries. Their bodies are
  /// never followed.
  bool isLibraryFunction(const clang::FunctionDecl &Function) const;

private:
  struct FileInfo {
    std::string Path;
    bool IsToolkit = false;
  };
  const FileInfo &infoOf(clang::FileID File) const;
  bool isInToolkit(llvm::StringRef Folder) const;

  mutable llvm::DenseMap<clang::FileID, std::unique_ptr<FileInfo>> Files;
  mutable llvm::DenseMap<clang::FileID, std::unique_ptr<SourceText>> Texts;
  mutable llvm::StringMap<bool> ToolkitFolders;
};

} // namespace cutidy
