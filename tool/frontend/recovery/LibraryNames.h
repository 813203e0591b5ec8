// Declares the functions, types and constants of a library whose header is
// missing, going by their names.
//
// Each is declared when a lookup of its name has found nothing, so a real
// header and the project's own declarations always come first. Only the status
// matters to the checks: a function takes any arguments, and a type is a handle
// or an int.
#pragma once

#include "checks/analysis/ParseRecord.h"
#include "checks/platform/Libraries.h"
#include "clang/AST/ASTContext.h"

namespace cutidy {

class LibraryNames {
public:
  LibraryNames(clang::ASTContext &AST, ParseRecord &Record, PlatformId Gpu)
      : AST(AST), Record(Record), Gpu(Gpu) {}

  /// Returns null unless \p Name can be taken for a library's. \p Next is the
  /// kind of the token after it.
  clang::NamedDecl *declare(clang::IdentifierInfo &Name,
                            clang::tok::TokenKind Next);

  /// Hides all that has been declared, so that a real header which comes later
  /// does not conflict with it. A name that is still unknown comes back when it
  /// is used.
  void withdraw();

private:
  bool lacksHeaderOf(const Library &Lib) const;
  clang::EnumDecl *statusOf(const Library &Lib);
  clang::NamedDecl *declareFunction(clang::IdentifierInfo &Name,
                                    const Library &Lib);
  clang::NamedDecl *declareType(clang::IdentifierInfo &Name,
                                clang::QualType Type);
  clang::QualType typeFor(clang::IdentifierInfo &Name, const Library &Lib);
  clang::EnumConstantDecl *declareConstant(clang::IdentifierInfo &Name,
                                           clang::EnumDecl &In, int64_t Value);
  clang::EnumDecl *makeEnum(llvm::StringRef Name);
  clang::NamedDecl *publish(clang::NamedDecl *Declared);

  clang::ASTContext &AST;
  ParseRecord &Record;
  PlatformId Gpu;
  llvm::DenseMap<const clang::IdentifierInfo *, clang::NamedDecl *> Declared;
  /// The enum of the constants that are no statuses.
  clang::EnumDecl *Options = nullptr;
  /// Each constant gets a value of its own, so that all can be cases of a
  /// switch.
  int64_t NextValue = 100'000;
};

} // namespace cutidy
