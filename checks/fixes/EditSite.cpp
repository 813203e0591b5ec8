#include "checks/fixes/EditSite.h"
#include "checks/analysis/Expressions.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cutidy {

/// Returns the location of the keyword that has \p Child as its body, or an
/// invalid one if \p Child is not a body of \p Parent.
static SourceLocation keywordGoverning(const Stmt &Parent, const Stmt &Child) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return If->getThen() == &Child   ? If->getIfLoc()
           : If->getElse() == &Child ? If->getElseLoc()
                                     : SourceLocation();
  const Stmt *Body = nullptr;
  if (const auto *Do = dyn_cast<DoStmt>(&Parent))
    Body = Do->getBody();
  else if (isa<ForStmt, WhileStmt, CXXForRangeStmt, SwitchStmt>(Parent))
    for (const Stmt *Last : Parent.children())
      Body = Last;
  return Body == &Child ? Parent.getBeginLoc() : SourceLocation();
}

/// Whether a statement in a block may really be the body of something before
/// it. That is so after an OpenMP pragma, or in another configuration of
///
///   #ifdef A
///   if (x)
///   #endif
///     call();
static bool mayBeGoverned(const SourceText &File, unsigned Begin) {
  Lexeme Before = File.codeBefore(Begin);
  ArrayRef<Directive> Between = File.directives().in({Before.End, Begin});
  if (Between.empty())
    return false;
  if (!Between.back().openMpName().empty())
    return Between.back().governsStatement();
  return Before.Kind == tok::r_paren || File.textOf(Before) == "else";
}

static void classifyParent(EditSite &At, const Stmt &Whole, Span Bytes) {
  const SourceText &File = At.File;
  Lexeme Semicolon = isa<DeclStmt>(Whole) ? File.codeBefore(Bytes.End)
                                          : File.codeFrom(Bytes.End);
  if (Semicolon.Kind != tok::semi)
    return;
  At.Statement = {Bytes.Begin, Semicolon.End};

  const ParentMap &Parents = At.Body.parents();
  const Stmt *Child = &Whole, *Parent = Parents.getParent(Child);
  while (isa_and_nonnull<LabelStmt, SwitchCase, AttributedStmt>(Parent))
    Child = std::exchange(Parent, Parents.getParent(Parent));
  if (isa_and_nonnull<CompoundStmt>(Parent)) {
    bool NeedsBraces =
        !isa<DeclStmt>(Whole) && mayBeGoverned(File, Bytes.Begin);
    At.Parent = NeedsBraces ? ParentKind::Other : ParentKind::Block;
    return;
  }
  if (!Parent || isa<DeclStmt>(Whole))
    return;
  SourceLocation Keyword = keywordGoverning(*Parent, *Child);
  if (Keyword.isInvalid() && !isa<CapturedStmt>(Parent))
    return;

  const SourceManager &SM = At.Body.Unit.SM;
  auto [KeywordFile, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Keyword));
  bool IsPlain = Child == &Whole && KeywordFile == SM.getFileID(At.Loc) &&
                 Offset < Bytes.Begin;
  At.Parent = IsPlain ? ParentKind::Control : ParentKind::Other;
  At.KeywordOffset = Offset;
  StringRef Next = File.textOf(File.codeFrom(Semicolon.End));
  At.HasContinuation = Next == "else" || isa<DoStmt>(Parent);
}

static std::optional<EditSite> makeSite(const Stmt &Node,
                                        const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  const SourceManager &SM = Unit.SM;
  auto RangeOf = [&](const Stmt &S) {
    return Lexer::makeFileCharRange(
        CharSourceRange::getTokenRange(S.getSourceRange()), SM,
        Unit.AST.getLangOpts());
  };
  auto BytesOf = [&](CharSourceRange Range) {
    return Span{SM.getFileOffset(Range.getBegin()),
                SM.getFileOffset(Range.getEnd())};
  };
  CharSourceRange Range = RangeOf(Node);
  if (Range.isInvalid())
    return std::nullopt;
  EditSite At{Body, Node, Unit.textOf(SM.getFileID(Range.getBegin())),
              Range.getBegin(), BytesOf(Range)};
  const Stmt &Whole = withWrappers(Node, Body.parents());
  // A macro that only puts parentheses around its argument is left alone.
  if (Whole.getEndLoc() == Node.getEndLoc() || Whole.getEndLoc().isFileID())
    if (CharSourceRange Outer = RangeOf(Whole); Outer.isValid())
      classifyParent(At, Whole, BytesOf(Outer));
  return At;
}

std::optional<EditSite> editSiteOf(const Stmt &Node, const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  SourceLocation End = Node.getEndLoc();
  if (End.isInvalid() || Unit.SM.getFileLoc(End) != Unit.SM.getSpellingLoc(End))
    return std::nullopt;
  std::optional<EditSite> At = makeSite(Node, Body);
  // If M expands to just its argument, the range covers all of `M(call)`, and
  // not the call alone.
  if (At && At->File.codeBefore(At->Bytes.End).Begin !=
                Unit.SM.getFileOffset(Unit.SM.getFileLoc(End)))
    return std::nullopt;
  return At;
}

std::optional<EditSite> editSiteInBlock(const Stmt &Node,
                                        const FunctionBody &Body) {
  std::optional<EditSite> At = makeSite(Node, Body);
  if (!At || !isa_and_nonnull<CompoundStmt>(Body.parents().getParent(&Node)) ||
      mayBeGoverned(At->File, At->Bytes.Begin) ||
      At->File.directives().branchAt(At->Bytes.Begin) !=
          At->File.directives().branchAt(At->Bytes.End))
    return std::nullopt;
  Lexeme Last = At->File.codeBefore(At->Bytes.End);
  if (Last.Kind != tok::r_brace && Last.Kind != tok::semi)
    Last = At->File.codeFrom(At->Bytes.End);
  if (Last.Kind != tok::r_brace && Last.Kind != tok::semi)
    return std::nullopt;
  At->Parent = ParentKind::Block;
  At->Statement = {At->Bytes.Begin, Last.End};
  return At;
}

std::optional<EditSite> editSiteOfAlias(const Stmt &Node,
                                        const FunctionBody &Body) {
  return makeSite(withWrappers(Node, Body.parents()), Body);
}

EditSite editSiteOfMacroUse(const Stmt &Node, const FunctionBody &Body) {
  const SourceManager &SM = Body.Unit.SM;
  // An argument leads to the macro that it is given to, and a body to its use.
  SourceLocation Use = Node.getEndLoc();
  if (SM.getFileLoc(Use) == SM.getSpellingLoc(Use))
    Use = SM.getImmediateExpansionRange(Use).getBegin();
  Use = SM.getFileLoc(Use);
  auto [Id, Begin] = SM.getDecomposedLoc(Use);
  const SourceText &File = Body.Unit.textOf(Id);
  Lexeme Last = File.codeFrom(Begin);
  for (int Depth = 0;
       Last.Kind != tok::eof &&
       (Depth > 0 || (Last.Begin == Begin &&
                      File.codeFrom(Last.End).Kind == tok::l_paren));) {
    Last = File.codeFrom(Last.End);
    Depth += (Last.Kind == tok::l_paren) - (Last.Kind == tok::r_paren);
  }
  EditSite At{Body, Node, File, Use, {Begin, Last.End}};

  auto IsInUse = [&](SourceLocation Loc) {
    auto [Other, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
    return Other == Id && Begin <= Offset &&
           Offset <= File.codeFrom(Last.End).Begin;
  };
  const Stmt *Whole = &Node, *Parent = nullptr;
  while ((Parent = Body.parents().getParent(Whole)) &&
         IsInUse(Parent->getBeginLoc()) && IsInUse(Parent->getEndLoc()))
    Whole = Parent;
  // A macro of several statements is one only in a block.
  if (isa_and_nonnull<CompoundStmt>(Parent) ||
      (Parent && makeSite(*Whole, Body)))
    classifyParent(At, *Whole, At.Bytes);
  return At;
}

std::optional<EditSite> editSiteOfMacroAround(const Stmt &Inner,
                                              const FunctionBody &Body) {
  const SourceManager &SM = Body.Unit.SM;
  SourceLocation Use = SM.getExpansionLoc(Inner.getBeginLoc());
  const Stmt *Whole = &Inner;
  while (const Stmt *Parent = Body.parents().getParent(Whole)) {
    if (Parent->getEndLoc().isFileID() ||
        SM.getExpansionLoc(Parent->getBeginLoc()) != Use)
      break;
    Whole = Parent;
  }
  return Whole == &Inner ? std::nullopt : makeSite(*Whole, Body);
}

} // namespace cutidy
