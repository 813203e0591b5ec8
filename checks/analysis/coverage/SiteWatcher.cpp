#include "checks/analysis/coverage/SiteWatcher.h"
#include "checks/platform/Frameworks.h"
#include "checks/platform/Platform.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/PPCallbacks.h"

using namespace clang;

namespace cutidy {
namespace {

/// Returns how many brackets \p Kind closes, or -1 if it opens one.
int bracketsClosedBy(tok::TokenKind Kind) {
  switch (Kind) {
  case tok::greatergreatergreater:
    return 3;
  case tok::greatergreater:
    return 2;
  case tok::greater:
  case tok::r_paren:
  case tok::r_square:
    return 1;
  case tok::less:
  case tok::l_paren:
  case tok::l_square:
    return -1;
  default:
    return 0;
  }
}

/// Returns the index of the name with which \p Tokens end, leaving aside its
/// template arguments or a subscript.
size_t lastNameIn(ArrayRef<Token> Tokens) {
  size_t First = Tokens.size() - 1;
  for (int Depth = bracketsClosedBy(Tokens[First].getKind());
       Depth > 0 && First > 0;)
    Depth += bracketsClosedBy(Tokens[--First].getKind());
  return First - (First > 0 && Tokens[First].isOneOf(tok::less, tok::l_square));
}

/// Whether \p Statement is like `NAME("text", stream)`, or is a name alone.
bool isPlainStatement(ArrayRef<Token> Statement) {
  ArrayRef<Token> Rest = Statement.drop_front();
  // A macro may bring its own semicolon.
  if (Rest.empty() ||
      (Rest.front().isAtStartOfLine() && Rest.front().isNot(tok::l_paren)))
    return true;
  if (Rest.front().isNot(tok::l_paren) || Rest.back().isNot(tok::r_paren))
    return false;
  bool NamesStream = llvm::any_of(Rest, [](const Token &Tok) {
    return Tok.is(tok::identifier) &&
           Tok.getIdentifierInfo()->getName().contains_insensitive("stream");
  });
  return llvm::all_of(Rest, [&](const Token &Tok) {
    return Tok.isLiteral() ||
           Tok.isOneOf(tok::l_paren, tok::r_paren, tok::comma, tok::kw___func__,
                       tok::kw___FUNCTION__) ||
           (NamesStream &&
            Tok.isOneOf(tok::identifier, tok::coloncolon, tok::period));
  });
}

/// Sees the tokens that the parser gets, and keeps those of one statement.
class TokenWatcher {
public:
  TokenWatcher(const SourceManager &SM, ParseRecord &Record)
      : SM(SM), Record(Record) {}

  void operator()(const Token &Tok) {
    if (Tok.isAnnotation())
      return;
    if (Tok.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof))
      return endStatement(Tok.getLocation());
    if (Tok.is(tok::kw_throw) && !SM.isInSystemHeader(Tok.getLocation()))
      Record.Throws.push_back(Tok.getLocation());
    if (!Tokens.empty()) {
      if (Tok.is(tok::l_paren))
        noteCall();
      else if (Tok.is(tok::lesslessless))
        noteLaunch(Tokens, Tok.getLocation());
      // Outside CUDA, `<<<` is two tokens.
      else if (Tok.is(tok::less) && Tokens.back().is(tok::lessless))
        noteLaunch(ArrayRef(Tokens).drop_back(), Tokens.back().getLocation());
    }
    Tokens.push_back(Tok);
  }

private:
  void noteNames() {
    size_t Unqualified = 0;
    while (Unqualified + 2 < Tokens.size() &&
           Tokens[Unqualified].is(tok::identifier) &&
           Tokens[Unqualified + 1].is(tok::coloncolon))
      Unqualified += 2;
    llvm::SmallDenseSet<size_t> Called;
    for (auto [Index, Tok] : llvm::enumerate(Tokens))
      if (Index > 0 && Tok.is(tok::l_paren) &&
          !Tokens[Index - 1].isOneOf(tok::r_paren, tok::r_square))
        Called.insert(lastNameIn(ArrayRef(Tokens).take_front(Index)));
    for (auto [Index, Tok] : llvm::enumerate(Tokens)) {
      if (Tok.isNot(tok::identifier) ||
          (Index > 0 && Tokens[Index - 1].isOneOf(tok::period, tok::arrow)))
        continue;
      TokenName Name{Tok.getIdentifierInfo(), Tok.getLocation(),
                     Index == Unqualified &&
                         isPlainStatement(ArrayRef(Tokens).drop_front(Index)),
                     Called.contains(Index)};
      if (Name.IsCalled && Index > 1 && Tokens[Index - 1].is(tok::coloncolon))
        if (const Token &Before =
                Tokens[lastNameIn(ArrayRef(Tokens).take_front(Index - 1))];
            Before.is(tok::identifier))
          Name.Qualifier = Before.getIdentifierInfo();
      Record.Names.push_back(Name);
    }
  }

  void endStatement(SourceLocation End) {
    if (!Tokens.empty() && !isInSystemHeader(End))
      noteNames();
    for (; NumFinishedSites < Record.Sites.size(); ++NumFinishedSites)
      Record.Sites[NumFinishedSites].Statement = {Tokens.front().getLocation(),
                                                  End};
    Tokens.clear();
  }

  bool isInSystemHeader(SourceLocation Loc) const {
    return SM.isInSystemHeader(SM.getExpansionLoc(Loc));
  }

  void noteCall() {
    const Token &Name = Tokens.back();
    if (Name.isNot(tok::identifier) ||
        !libraryByName(Name.getIdentifierInfo()->getName()))
      return;
    // After a type or `operator` the name is being declared, and after `.` or
    // `->` it is a method.
    if (Tokens.size() > 1 &&
        Tokens.end()[-2].isOneOf(tok::identifier, tok::kw_void, tok::kw_int,
                                 tok::kw_bool, tok::kw_operator, tok::period,
                                 tok::arrow))
      return;
    if (isLauncherName(Name.getIdentifierInfo()->getName()))
      noteLaunch(Name, Name.getLocation());
    else if (!isInSystemHeader(Name.getLocation()))
      Record.Sites.push_back({.Name = Name.getIdentifierInfo(),
                              .Callee = Name.getLocation(),
                              .IsHandedOn = isHandedOn()});
  }

  /// Whether the call whose name is the last token is an argument, a condition
  /// or a returned value, or is stored by a macro that it was given to.
  bool isHandedOn() const {
    if (Tokens.size() < 2)
      return false;
    const Token &Before = Tokens.end()[-2];
    return Before.isOneOf(tok::l_paren, tok::comma, tok::kw_return) ||
           (Before.is(tok::equal) &&
            SM.isMacroBodyExpansion(Before.getLocation()));
  }

  void noteLaunch(ArrayRef<Token> Before, SourceLocation Chevrons) {
    if (Before.empty() || Before.back().is(tok::kw_operator) ||
        isInSystemHeader(Chevrons))
      return;
    size_t First = lastNameIn(Before);
    // A launch macro puts the kernel in parentheses.
    const Token &Named = Before[First].is(tok::l_paren)
                             ? Before[lastNameIn(Before.drop_back())]
                             : Before[First];
    const IdentifierInfo *Name =
        Named.is(tok::identifier) ? Named.getIdentifierInfo() : nullptr;
    while (First >= 2 && Before[First - 2].is(tok::identifier) &&
           Before[First - 1].isOneOf(tok::coloncolon, tok::period, tok::arrow))
      First -= 2;
    Record.Sites.push_back(
        {Name,
         {Before[First].getLocation(), Before.back().getLocation()},
         Chevrons});
  }

  const SourceManager &SM;
  ParseRecord &Record;
  std::vector<Token> Tokens;
  /// The number of sites whose Statement range has been filled in.
  size_t NumFinishedSites = 0;
};

class BranchWatcher : public PPCallbacks {
public:
  BranchWatcher(const SourceManager &SM, ParseRecord &Record)
      : SM(SM), Record(Record) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!SM.isInSystemHeader(Hash) &&
        !isPrebuiltFrameworkHeader(SM.getFilename(Hash)))
      Record.Includes.push_back(
          {Name.str(), Hash, File ? &File->getFileEntry() : nullptr});
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (!SM.isInSystemHeader(Range.getBegin()))
      Record.Skipped.push_back(Range);
  }

private:
  const SourceManager &SM;
  ParseRecord &Record;
};

} // namespace

llvm::unique_function<void(const Token &)> watchSites(Preprocessor &PP,
                                                      ParseRecord &Record) {
  PP.addPPCallbacks(
      std::make_unique<BranchWatcher>(PP.getSourceManager(), Record));
  return TokenWatcher(PP.getSourceManager(), Record);
}

} // namespace cutidy
