#include "tool/frontend/recovery/PlaceholderDecls.h"

#include "checks/source/RawTokens.h"
#include "tool/frontend/recovery/RemovedNames.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cutidy {

namespace {

/// Makes way for the real header of a library whose names are already in use.
class RealHeaderWatcher : public PPCallbacks {
public:
  explicit RealHeaderWatcher(LibraryNames &Libraries) : Libraries(Libraries) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    // The driver's prefix begins the names of the toolkit's own headers too.
    if (File && llvm::any_of(knownLibraries(), [&](const Library &Lib) {
          return llvm::sys::path::filename(Name).starts_with_insensitive(
              Lib.Prefix.rtrim('_'));
        }))
      Libraries.withdraw();
  }

private:
  LibraryNames &Libraries;
};

} // namespace

PlaceholderDecls::PlaceholderDecls(Sema &Actions, ParseRecord &Record,
                                   const StandIns &Frameworks,
                                   const Platform &Gpu)
    : Actions(Actions), Libraries(Actions.Context, Record, Gpu.Id),
      Arguments(Actions), Frameworks(Frameworks), Gpu(Gpu) {
  Actions.PP.addPPCallbacks(std::make_unique<RealHeaderWatcher>(Libraries));
}

tok::TokenKind PlaceholderDecls::tokenAfter(SourceLocation Loc) const {
  std::optional<Token> Next =
      Lexer::findNextToken(Actions.SourceMgr.getSpellingLoc(Loc),
                           Actions.SourceMgr, Actions.getLangOpts());
  return Next ? Next->getKind() : tok::unknown;
}

/// The parser registers itself as the code-completion handler.
static const Parser *parserOf(const Sema &Actions) {
  return static_cast<const Parser *>(Actions.PP.getCodeCompletionHandler());
}

/// Until the parser has moved past a name, it has not decided that the name is
/// no type.
static bool isAt(const DeclarationNameInfo &Name, const Sema &Actions) {
  return parserOf(Actions) &&
         parserOf(Actions)->getCurToken().getLocation() == Name.getLoc();
}

NamedDecl *
PlaceholderDecls::makeLibraryName(const DeclarationNameInfo &Unknown) {
  IdentifierInfo *Name = Unknown.getName().getAsIdentifierInfo();
  if (!Name || !parserOf(Actions))
    return nullptr;
  if (NamedDecl *Type = Frameworks.typeOfAlias(*Name, Actions.Context))
    return Type;
  if (!libraryOfAnyName(Name->getName()))
    return nullptr;
  // The parser is either at the name or just past it. Only its tokens show
  // what follows a name that comes from a macro.
  const Token &Current = parserOf(Actions)->getCurToken();
  bool IsAtName =
      Current.is(tok::identifier) && Current.getIdentifierInfo() == Name;
  return Libraries.declare(*Name, IsAtName ? Actions.PP.LookAhead(0).getKind()
                                           : Current.getKind());
}

/// A name such as int32 or uint8 says what it is. Left unknown, it would make
/// most declarations of a project invalid, and the calls to them unresolved.
NamedDecl *
PlaceholderDecls::makeIntegerType(const DeclarationNameInfo &Unknown) {
  IdentifierInfo *Name = Unknown.getName().getAsIdentifierInfo();
  StringRef Rest = Name->getName();
  bool IsSigned = !Rest.consume_front("u");
  unsigned Bits = 0;
  if (!Rest.consume_front("int") || Rest.getAsInteger(10, Bits))
    return nullptr;
  ASTContext &AST = Actions.Context;
  QualType Type = AST.getIntTypeForBitwidth(Bits, IsSigned);
  if (Type.isNull())
    return nullptr;
  auto *Alias = TypedefDecl::Create(AST, AST.getTranslationUnitDecl(),
                                    Unknown.getLoc(), Unknown.getLoc(), Name,
                                    AST.getTrivialTypeSourceInfo(Type));
  Alias->setImplicit();
  return Alias;
}

NamedDecl *PlaceholderDecls::makeVariable(const DeclarationNameInfo &Unknown) {
  const Parser *ActiveParser = parserOf(Actions);
  if (!ActiveParser)
    return nullptr;
  // Until the parser has moved past the name, it may be a type. A name on its
  // own, as in `CHECK_LAUNCH;`, may be a macro that checks for errors, so that
  // statement has to count as not analysed.
  const Token &Next = ActiveParser->getCurToken();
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

NamedDecl *PlaceholderDecls::makeNamespace(const DeclarationNameInfo &Unknown) {
  if (NamedDecl *Namespace = Arguments.namespaceFor(Unknown))
    return Namespace;
  // The members of an unknown class are defined in the namespace around it.
  DeclContext *Enclosing = Actions.CurContext->getEnclosingNamespaceContext();
  NamedDecl *&Cached = Scopes[{Enclosing, Unknown.getName()}];
  if (!Cached)
    Cached = NamespaceDecl::Create(
        Actions.Context, Enclosing, /*Inline=*/false, Unknown.getLoc(),
        Unknown.getLoc(), Unknown.getName().getAsIdentifierInfo(), nullptr,
        /*Nested=*/false);
  return Cached;
}

/// Whether the `<` after \p Name is closed as template arguments are.
static bool hasTemplateArguments(SourceLocation Name, const SourceManager &SM) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Name);
  RawTokens Tokens(SM.getBufferData(File).substr(Offset));
  Tokens.next();
  int Angles = 0, Parentheses = 0;
  while (std::optional<RawToken> Next = Tokens.next()) {
    Parentheses += (Next->Kind == tok::l_paren) - (Next->Kind == tok::r_paren);
    if (Parentheses < 0 || Next->Kind == tok::semi)
      return false;
    if (Parentheses > 0)
      continue;
    if (llvm::is_contained({tok::ampamp, tok::pipepipe, tok::question},
                           Next->Kind))
      return false;
    Angles += Next->Kind == tok::less;
    if (Next->Text.find_first_not_of('>') == StringRef::npos)
      Angles -= Next->Text.size();
    if (Angles <= 0)
      return true;
  }
  return false;
}

/// Declares `template <class...> struct Unknown;`, which lets the parser read
/// any arguments, whether or not they suit it.
NamedDecl *
PlaceholderDecls::makeClassTemplate(const DeclarationNameInfo &Unknown) {
  SourceLocation Loc = Unknown.getLoc();
  if (tokenAfter(Loc) != tok::less ||
      !hasTemplateArguments(Loc, Actions.SourceMgr))
    return nullptr;
  NamedDecl *&Cached = Templates[Unknown.getName()];
  if (Cached)
    return Cached;
  ASTContext &AST = Actions.Context;
  DeclContext *Top = AST.getTranslationUnitDecl();
  NamedDecl *Pack = TemplateTypeParmDecl::Create(
      AST, Top, Loc, Loc, /*D=*/0, /*P=*/0, nullptr, /*Typename=*/false,
      /*ParameterPack=*/true);
  auto *Pattern =
      CXXRecordDecl::Create(AST, TagTypeKind::Struct, Top, Loc, Loc,
                            Unknown.getName().getAsIdentifierInfo());
  auto *Template = ClassTemplateDecl::Create(
      AST, Top, Loc, Unknown.getName(),
      TemplateParameterList::Create(AST, Loc, Loc, Pack, Loc, nullptr),
      Pattern);
  Pattern->setDescribedClassTemplate(Template);
  return Cached = Template;
}

bool PlaceholderDecls::LookupUnqualified(LookupResult &Lookup, Scope *) {
  if (findRemovedName(Lookup, Gpu))
    return true;
  if (Lookup.isForRedeclaration() || Lookup.getNameLoc().isInvalid() ||
      (Lookup.getLookupKind() != Sema::LookupOrdinaryName &&
       Lookup.getLookupKind() != Sema::LookupNestedNameSpecifierName))
    return false;
  NamedDecl *Found = makeLibraryName(Lookup.getLookupNameInfo());
  if (Found)
    Lookup.addDecl(Found);
  return Found;
}

TypoCorrection PlaceholderDecls::CorrectTypo(
    const DeclarationNameInfo &Unknown, int LookupKind, Scope *Where,
    CXXScopeSpec *Qualifier, CorrectionCandidateCallback &Filter,
    DeclContext *MemberOf, bool, const ObjCObjectPointerType *) {
  // Without a scope, a template is being instantiated.
  if (!Where || !Unknown.getName().isIdentifier() ||
      Unknown.getLoc().isInvalid() || Actions.isSFINAEContext())
    return {};
  NamedDecl *Placeholder = MemberOf ? nullptr : makeIntegerType(Unknown);
  if (LookupKind == Sema::LookupNestedNameSpecifierName) {
    Placeholder = makeNamespace(Unknown);
  } else if (LookupKind == Sema::LookupOrdinaryName && !Placeholder) {
    // Clang itself takes an unqualified name for a template where it can be.
    if (Qualifier &&
        Qualifier->getScopeRep().getKind() == NestedNameSpecifier::Kind::Global)
      Placeholder = makeLibraryName(Unknown);
    else if (Qualifier && Qualifier->isSet())
      Placeholder = makeClassTemplate(Unknown);
    if (!Placeholder && isAt(Unknown, Actions))
      Placeholder = Arguments.classFor(Unknown);
    if (!Placeholder)
      Placeholder = makeVariable(Unknown);
  }
  if (!Placeholder)
    return {};
  TypoCorrection Correction(Placeholder);
  // The other placeholders are chosen by the tokens that follow. A variable is
  // the fallback, and must not be offered where a type is required.
  if (isa<VarDecl>(Placeholder) && !Filter.ValidateCandidate(Correction))
    return {};
  Correction.setCorrectionRange(Qualifier, Unknown);
  return Correction;
}

} // namespace cutidy
