// Supplies placeholder declarations for undeclared names.
//
// At an unknown name Clang drops the expression around it, and often a whole
// statement or function. A placeholder keeps those in the AST, and the error is
// still recorded. TolerantParse installs this as an external Sema source.
#pragma once

#include "checks/analysis/ParseRecord.h"
#include "checks/platform/Platform.h"
#include "tool/frontend/recovery/ArgumentTypes.h"
#include "tool/frontend/recovery/LibraryNames.h"
#include "tool/frontend/recovery/StandIns.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "llvm/ADT/DenseMap.h"

namespace cutidy {

class PlaceholderDecls : public clang::ExternalSemaSource {
public:
  PlaceholderDecls(clang::Sema &Actions, ParseRecord &Record,
                   const StandIns &Frameworks, const Platform &Gpu);

  bool LookupUnqualified(clang::LookupResult &Lookup, clang::Scope *) override;

  /// Clang calls this just before it reports an unknown name.
  clang::TypoCorrection
  CorrectTypo(const clang::DeclarationNameInfo &Unknown, int LookupKind,
              clang::Scope *, clang::CXXScopeSpec *Qualifier,
              clang::CorrectionCandidateCallback &Filter,
              clang::DeclContext *MemberOf, bool,
              const clang::ObjCObjectPointerType *) override;

private:
  clang::NamedDecl *makeLibraryName(const clang::DeclarationNameInfo &Unknown);
  clang::NamedDecl *makeIntegerType(const clang::DeclarationNameInfo &Unknown);
  clang::NamedDecl *makeVariable(const clang::DeclarationNameInfo &Unknown);
  clang::NamedDecl *makeNamespace(const clang::DeclarationNameInfo &Unknown);
  clang::NamedDecl *
  makeClassTemplate(const clang::DeclarationNameInfo &Unknown);
  clang::tok::TokenKind tokenAfter(clang::SourceLocation Loc) const;

  clang::Sema &Actions;
  LibraryNames Libraries;
  ArgumentTypes Arguments;
  const StandIns &Frameworks;
  const Platform &Gpu;
  llvm::DenseMap<clang::DeclarationName, clang::NamedDecl *> Templates;
  llvm::DenseMap<std::pair<clang::DeclContext *, clang::DeclarationName>,
                 clang::NamedDecl *>
      Scopes;
};

} // namespace cutidy
