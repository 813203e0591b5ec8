#include "tool/frontend/recovery/ArgumentTypes.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

std::optional<Token> ArgumentTypes::tokenAfter(SourceLocation Loc) const {
  return Lexer::findNextToken(Actions.SourceMgr.getSpellingLoc(Loc),
                              Actions.SourceMgr, Actions.getLangOpts());
}

/// Whether \p Name is spelled like a class, and \p Whole, which includes its
/// qualifier, is a first or last template argument, or the type of a parameter
/// that Clang would take for an argument.
bool ArgumentTypes::isArgument(StringRef Name, SourceRange Whole) const {
  if (!Actions.getLangOpts().CPlusPlus ||
      Actions.CurContext->isFunctionOrMethod() ||
      !llvm::isUpper(Name.front()) || llvm::none_of(Name, llvm::isLower))
    return false;
  std::optional<Token> Before = Lexer::findPreviousToken(
      Actions.SourceMgr.getSpellingLoc(Whole.getBegin()), Actions.SourceMgr,
      Actions.getLangOpts(), /*IncludeComments=*/false);
  std::optional<Token> After = tokenAfter(Whole.getEnd());
  if (!Before || !After)
    return false;
  // In `f(Tensor index)`, the name of a C function suggests an expression.
  if (After->is(tok::raw_identifier))
    return Before->isOneOf(tok::l_paren, tok::comma) &&
           !Actions.Context.getTranslationUnitDecl()
                ->lookup(&Actions.Context.Idents.get(After->getRawIdentifier()))
                .empty();
  if (After->isOneOf(tok::greater, tok::greatergreater,
                     tok::greatergreatergreater))
    return Before->isOneOf(tok::less, tok::comma);
  return Before->is(tok::less) && After->is(tok::comma);
}

NamedDecl *ArgumentTypes::classNamed(StringRef Name) {
  ASTContext &AST = Actions.Context;
  if (!Home)
    Home = NamespaceDecl::Create(
        AST, AST.getTranslationUnitDecl(), /*Inline=*/false, {}, {},
        &AST.Idents.get("__cutidy_unknown"), nullptr, /*Nested=*/false);
  NamedDecl *&Cached = Classes[Name];
  if (!Cached) {
    auto *Class = CXXRecordDecl::Create(AST, TagTypeKind::Struct, Home, {}, {},
                                        &AST.Idents.get(Name));
    Class->startDefinition();
    Class->completeDefinition();
    Home->addDecl(Class);
    Cached = Class;
  }
  return Cached;
}

NamedDecl *ArgumentTypes::classFor(const DeclarationNameInfo &Unknown) {
  StringRef Name = Unknown.getName().getAsIdentifierInfo()->getName();
  return isArgument(Name, Unknown.getLoc()) ? classNamed(Name) : nullptr;
}

NamedDecl *ArgumentTypes::namespaceFor(const DeclarationNameInfo &Unknown) {
  // Clang does not ask about the name after the qualifier until it has taken it
  // for a value.
  std::optional<Token> Colons = tokenAfter(Unknown.getLoc());
  std::optional<Token> Name =
      Colons ? tokenAfter(Colons->getLocation()) : std::nullopt;
  if (!Name || Name->isNot(tok::raw_identifier) ||
      !isArgument(Name->getRawIdentifier(),
                  {Unknown.getLoc(), Name->getLocation()}))
    return nullptr;
  classNamed(Name->getRawIdentifier());
  return Home;
}

} // namespace cutidy
