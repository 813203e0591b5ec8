// Verifies that a unit means the same with its library headers moved to its
// top.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "tool/frontend/pch/PrecompiledHeader.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

namespace cutidy {

/// Follows which precompiled files the unit would have included by now. Until
/// that is all of them, the project's code must not use a macro that comes
/// early, nor define one that comes too late. Nor may it use a declaration from
/// a file that it never includes. The libraries themselves promise to work in
/// any order.
class PCHValidator : public clang::PPCallbacks {
public:
  PCHValidator(const clang::Preprocessor &PP, const PrecompiledHeader &Header,
               const PCHCommand &Command);

  /// At the end of the unit: why its meaning may differ; else empty.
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
    use(Name, Macro);
  }
  void Defined(const clang::Token &Name, const Definition &Macro,
               clang::SourceRange) override {
    use(Name, Macro);
  }
  void Ifdef(clang::SourceLocation, const clang::Token &Name,
             const Definition &Macro) override {
    use(Name, Macro);
  }
  void Ifndef(clang::SourceLocation, const clang::Token &Name,
              const Definition &Macro) override {
    use(Name, Macro);
  }
  using PPCallbacks::Elifdef, PPCallbacks::Elifndef;
  void Elifdef(clang::SourceLocation, const clang::Token &Name,
               const Definition &Macro) override {
    use(Name, Macro);
  }
  void Elifndef(clang::SourceLocation, const clang::Token &Name,
                const Definition &Macro) override {
    use(Name, Macro);
  }

  void reach(unsigned File);
  bool isInEarlyFile(clang::SourceLocation Loc) const;
  bool needsWatching(const clang::Token &Name) const;
  void use(const clang::Token &Name, const Definition &Macro);

  const clang::SourceManager &SM;
  const PrecompiledHeader &Header;
  const PCHCommand &Command;
  llvm::StringMap<unsigned> Indices;
  llvm::BitVector Early;
  size_t EarlyCount = 0;
  mutable llvm::DenseMap<clang::FileID, std::optional<unsigned>> IndexOfFile;
  /// Macros that the libraries read, and that are not as they were for them.
  llvm::SetVector<const clang::IdentifierInfo *> Changed;
  std::string RejectionReason;
};

} // namespace cutidy
