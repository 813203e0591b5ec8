// Verifies that a precompiled header does not change the meaning of a unit. Its
// contents are visible from the unit's first line, which may be long before the
// unit includes them. Add the validator to the preprocessor's callbacks, and
// call rejectionReason() at the end of the unit.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "tool/frontend/pch/PrecompiledHeader.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace cutidy {

/// Tracks which precompiled files are pending, meaning that the unit has not
/// reached an #include of them yet. The project's code must not
///   - use a macro that only a pending file defines,
///   - change a macro that the headers read, and then include a pending file,
///   - use a declaration from a file that is pending at that place.
/// The libraries themselves are trusted to work in any order.
class PCHValidator : public clang::PPCallbacks {
public:
  /// \p IsCatchingUp tells that headers which come later in the unit's text
  /// have been read already, as in a shared parse.
  PCHValidator(const clang::Preprocessor &PP, const PrecompiledHeader &Header,
               const PCHCommand &Command, std::function<bool()> IsCatchingUp);

  /// Returns why the unit's meaning may have changed, or "" if it has not.
  std::string rejectionReason(const UnitContext &Unit) const;

private:
  using Definition = clang::MacroDefinition;
  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          llvm::StringRef, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *Macro) override;
  void MacroUndefined(const clang::Token &Name, const Definition &Macro,
                      const clang::MacroDirective *) override;
  void MacroExpands(const clang::Token &Name, const Definition &Macro,
                    clang::SourceRange, const clang::MacroArgs *) override {
    checkMacroUse(Name, Macro);
  }
  void Defined(const clang::Token &Name, const Definition &Macro,
               clang::SourceRange) override {
    checkMacroUse(Name, Macro);
  }
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const Definition &Macro) override {
    checkMacroUse(Name, Macro);
  }
  void Ifndef(clang::SourceLocation, const clang::Token &Name,
              const Definition &Macro) override {
    checkMacroUse(Name, Macro);
  }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(clang::SourceLocation, const clang::Token &Name,
               const Definition &Macro) override {
    checkMacroUse(Name, Macro);
  }
  void Elifndef(clang::SourceLocation, const clang::Token &Name,
                const Definition &Macro) override {
    checkMacroUse(Name, Macro);
  }

  void markIncluded(unsigned File, clang::SourceLocation Hash);
  /// Whether the file of \p Loc is pending at \p Use, or now if that is
  /// invalid.
  bool isInPendingFile(clang::SourceLocation Loc,
                       clang::SourceLocation Use = {}) const;
  bool enclosesInclusion(const clang::NamespaceDecl &Namespace) const;
  bool needsChecking(const clang::Token &Name) const;
  void checkMacroUse(const clang::Token &Name, const Definition &Macro);

  const clang::SourceManager &SM;
  const PrecompiledHeader &Header;
  const PCHCommand &Command;
  const std::function<bool()> IsCatchingUp;
  /// Maps file names to indices in PCHContents::Files, which also index
  /// Pending and IncludedAt.
  llvm::StringMap<unsigned> Indices;
  llvm::BitVector Pending;
  size_t PendingCount = 0;
  /// It is invalid for a file that is pending, or that comes before all code.
  std::vector<clang::SourceLocation> IncludedAt;
  mutable llvm::DenseMap<clang::FileID, std::optional<unsigned>> IndexOfFile;
  /// The macros that the precompiled headers read and the project has changed.
  llvm::SetVector<const clang::IdentifierInfo *> ChangedMacros;
  /// The places where the unit includes a precompiled file.
  std::vector<clang::SourceLocation> Inclusions;
  std::string RejectionReason;
};

} // namespace cutidy
