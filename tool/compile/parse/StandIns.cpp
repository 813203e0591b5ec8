#include "tool/compile/parse/StandIns.h"

#include "tool/compile/parse/RemovedNames.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cutidy {

tok::TokenKind StandIns::tokenAfter(SourceLocation Loc) const {
  std::optional<Token> Next =
      Lexer::findNextToken(Actions.SourceMgr.getSpellingLoc(Loc),
                           Actions.SourceMgr, Actions.getLangOpts());
  return Next ? Next->getKind() : tok::unknown;
}

NamedDecl *StandIns::removedFunction(const DeclarationNameInfo &Unknown) {
  if (tokenAfter(Unknown.getLoc()) != tok::l_paren ||
      // It could be the project's own, from a header that was not found.
      Record.LacksAHeader)
    return nullptr;
  NamedDecl *&Known = Functions[Unknown.getName()];
  if (!Known)
    Known = declareRemovedFunction(Unknown.getName(), Actions.Context);
  return Known;
}

NamedDecl *StandIns::value(const DeclarationNameInfo &Unknown) {
  // The parser registers itself as that handler.
  const auto *Reader =
      static_cast<const Parser *>(Actions.PP.getCodeCompletionHandler());
  if (!Reader)
    return nullptr;
  // Until the parser has passed the name, it may be a type's. On its own it may
  // be a macro that checks, and then the statement has to count as lost.
  const Token &Next = Reader->getCurToken();
  if (Next.isAnnotation() || Next.is(tok::semi) ||
      Next.getLocation() == Unknown.getLoc())
    return nullptr;
  ASTContext &AST = Actions.Context;
  auto *Variable = VarDecl::Create(
      AST, AST.getTranslationUnitDecl(), Unknown.getLoc(), Unknown.getLoc(),
      Unknown.getName().getAsIdentifierInfo(), AST.IntTy, nullptr, SC_Extern);
  // Each use of it becomes a RecoveryExpr, which suits any context.
  Variable->setInvalidDecl();
  return Variable;
}

NamedDecl *StandIns::scope(const DeclarationNameInfo &Unknown) {
  NamedDecl *&Known = Scopes[Unknown.getName()];
  ASTContext &AST = Actions.Context;
  if (!Known)
    Known = NamespaceDecl::Create(
        AST, Actions.CurContext->getEnclosingNamespaceContext(),
        /*Inline=*/false, Unknown.getLoc(), Unknown.getLoc(),
        Unknown.getName().getAsIdentifierInfo(), nullptr, /*Nested=*/false);
  return Known;
}

bool StandIns::LookupUnqualified(LookupResult &Lookup, Scope *) {
  if (findRemovedName(Lookup))
    return true;
  // C would declare an unknown function itself, as returning int.
  if (Actions.getLangOpts().CPlusPlus || Lookup.isForRedeclaration() ||
      Lookup.getLookupKind() != Sema::LookupOrdinaryName ||
      Lookup.getNameLoc().isInvalid() || Actions.CurContext->isFileContext())
    return false;
  NamedDecl *Function = removedFunction(Lookup.getLookupNameInfo());
  if (Function)
    Lookup.addDecl(Function);
  return Function;
}

TypoCorrection StandIns::CorrectTypo(const DeclarationNameInfo &Unknown,
                                     int LookupKind, Scope *Where,
                                     CXXScopeSpec *Qualifier,
                                     CorrectionCandidateCallback &Filter,
                                     DeclContext *MemberOf, bool,
                                     const ObjCObjectPointerType *) {
  // Without a scope, a template is being instantiated.
  if (!Where || !Unknown.getName().isIdentifier() ||
      Unknown.getLoc().isInvalid() || Actions.isSFINAEContext())
    return {};
  NamedDecl *StandIn = nullptr;
  if (LookupKind == Sema::LookupNestedNameSpecifierName) {
    StandIn = scope(Unknown);
  } else if (LookupKind == Sema::LookupOrdinaryName) {
    if (!MemberOf && (!Qualifier || Qualifier->isEmpty()))
      StandIn = removedFunction(Unknown);
    if (!StandIn)
      StandIn = value(Unknown);
  }
  if (!StandIn)
    return {};
  TypoCorrection Correction(StandIn);
  // A removed function is declared without the parameters that a filter counts.
  if (!isa<FunctionDecl>(StandIn) && !Filter.ValidateCandidate(Correction))
    return {};
  Correction.setCorrectionRange(Qualifier, Unknown);
  return Correction;
}

} // namespace cutidy
