#include "checks/fixes/MacroEdits.h"
#include "checks/source/Edits.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {
namespace {

/// Collects the edits of one #define, and keeps its backslashes in their
/// column.
class DefinitionEditor {
public:
  DefinitionEditor(const MacroInfo &Macro, const UnitContext &Unit)
      : SM(Unit.SM), File(Unit.textOf(SM.getFileID(Macro.getDefinitionLoc()))) {
  }

  void replace(const Token &First, const Token &Last, StringRef Text) {
    addInLine({beginOf(First), endOf(Last) - beginOf(First), Text.str()});
  }
  void insertBefore(const Token &Tok, StringRef Text) {
    addInLine({beginOf(Tok), 0, Text.str()});
  }
  void insertAfter(const Token &Tok, StringRef Text) {
    addInLine({endOf(Tok), 0, Text.str()});
  }

  /// Adds a statement after \p Tok: on a line of its own, indented like that of
  /// \p Model, if \p Tok ends a line.
  void addStatement(const Token &Tok, const Token &Model, StringRef Text) {
    unsigned NextLine = File.nextLine(endOf(Tok));
    if (File.textOf({endOf(Tok), NextLine}).trim() != "\\")
      return insertAfter(Tok, " " + Text.str());
    std::string Line = (File.indentAt(endOf(Model)) + Text + " ").str();
    StringRef Above = lineAt(endOf(Tok));
    if (Above.ends_with("  \\"))
      Line.resize(std::max(Line.size(), Above.size() - 1), ' ');
    Change.push_back(
        {NextLine, 0, Line + "\\" + File.lineEndAt(endOf(Tok)).str()});
  }

  Edits take() {
    for (auto [Start, Added] : Growth) {
      StringRef Line = lineAt(Start);
      if (!Line.consume_back("\\") || !Line.ends_with("  "))
        continue;
      int Spare = Line.size() - Line.rtrim(' ').size() - 1,
          Cut = std::min(Added, Spare);
      unsigned End = Start + Line.size();
      if (Cut != 0)
        Change.push_back(Cut > 0 ? Edit{End - Cut, unsigned(Cut), ""}
                                 : Edit{End, 0, std::string(-Cut, ' ')});
    }
    return joinEdits(std::move(Change));
  }

private:
  /// A token right after a line continuation begins with the backslash.
  unsigned beginOf(const Token &Tok) const {
    return File.Text.find_first_not_of("\\\r\n",
                                       SM.getFileOffset(Tok.getLocation()));
  }
  unsigned endOf(const Token &Tok) const {
    return SM.getFileOffset(Tok.getEndLoc());
  }
  StringRef lineAt(unsigned Offset) const {
    return File.textOf({File.lineStart(Offset), File.nextLine(Offset)})
        .rtrim("\r\n");
  }
  void addInLine(Edit Added) {
    Growth[File.lineStart(Added.Offset)] +=
        int(Added.Text.size()) - int(Added.Length);
    Change.push_back(std::move(Added));
  }

  const SourceManager &SM;
  const SourceText &File;
  Edits Change;
  /// How much longer each line has become, by its offset.
  std::map<unsigned, int> Growth;
};

} // namespace

static bool isInBlock(const MacroSite &Site) {
  return is_contained({tok::semi, tok::l_brace, tok::r_brace},
                      Site.kindAt(-1)) &&
         Site.kindAt(1) == tok::semi;
}

Edits wrapInMacro(const MacroSite &Site, const CheckText &Check,
                  const UnitContext &Unit) {
  if (!is_contained({tok::semi, tok::eof}, Site.kindAt(1)) ||
      (Check.Form > StatementShape::Statement && !isInBlock(Site)))
    return {};
  DefinitionEditor Editor(*Site.Macro, Unit);
  Editor.insertBefore(Site.Tokens.front(), Check.Before);
  Editor.insertAfter(Site.Tokens.back(), Check.After);
  return Editor.take();
}

Edits insertInMacro(const MacroSite &Site, StringRef Statement,
                    const UnitContext &Unit) {
  // A macro that is several statements already needs braces around its uses.
  if (!isInBlock(Site))
    return {};
  DefinitionEditor Editor(*Site.Macro, Unit);
  Editor.addStatement(*Site.Tokens.end(), Site.Tokens.front(), Statement);
  return Editor.take();
}

/// Returns each evaluation of \p Parameter, with any parentheses that only
/// group it.
static std::vector<ArrayRef<Token>>
evaluationsOf(const IdentifierInfo *Parameter, ArrayRef<Token> Body) {
  std::vector<ArrayRef<Token>> Found;
  for (size_t I = 0; I < Body.size(); ++I) {
    if (Body[I].getIdentifierInfo() != Parameter ||
        (I > 0 && Body[I - 1].isOneOf(tok::hash, tok::hashhash)))
      continue;
    bool IsGrouped =
        I > 1 && I + 1 < Body.size() && Body[I - 1].is(tok::l_paren) &&
        Body[I + 1].is(tok::r_paren) && !Body[I - 2].getIdentifierInfo() &&
        !Body[I - 2].isOneOf(tok::r_paren, tok::greater);
    Found.push_back(Body.slice(I - IsGrouped, IsGrouped ? 3 : 1));
  }
  return Found;
}

Edits evaluateOnce(const MacroSite &Site, StringRef Type, StringRef Name,
                   const UnitContext &Unit) {
  ArrayRef<Token> Body = Site.Macro->tokens();
  const IdentifierInfo *Parameter = Site.Tokens.front().getIdentifierInfo();
  std::vector<ArrayRef<Token>> Uses = evaluationsOf(Parameter, Body);
  bool IsDo = Body.front().is(tok::kw_do);
  // A loop repeats the call on purpose.
  if (Uses.size() < 2 ||
      llvm::count_if(Body,
                     [](const Token &Tok) {
                       return Tok.isOneOf(tok::kw_while, tok::kw_for,
                                          tok::kw_goto);
                     }) != IsDo ||
      (IsDo &&
       !is_contained({"0", "false"},
                     Unit.PP.getSpelling(
                         Body.end()[Body.back().is(tok::semi) ? -3 : -2]))))
    return {};
  const Token *Brace = Body[IsDo].is(tok::l_brace) ? &Body[IsDo] : nullptr;
  ArrayRef<Token> Lead(Brace ? Brace + 1 : Body.begin(), Uses.front().begin());
  if (Lead.size() < 2 || llvm::any_of(Lead, [](const Token &Tok) {
        return Tok.isOneOf(tok::semi, tok::l_brace, tok::ampamp, tok::pipepipe,
                           tok::question);
      }))
    return {};

  DefinitionEditor Editor(*Site.Macro, Unit);
  std::string Declaration =
      (Type + " " + Name + " = (" + Parameter->getName() + ");").str();
  if (Brace && Lead.back().is(tok::equal) &&
      Lead.end()[-2].is(tok::identifier) && Uses.front().end()->is(tok::semi)) {
    // The macro already has a variable.
    Name = Lead.end()[-2].getIdentifierInfo()->getName();
    Uses.erase(Uses.begin());
  } else if (Lead.front().isNot(tok::kw_if)) {
    return {};
  } else if (Brace) {
    Editor.addStatement(*Brace, Lead.front(), Declaration);
  } else {
    Editor.insertBefore(Body.front(), "{ " + Declaration + " ");
    Editor.insertAfter(Body.back(), Body.back().isOneOf(tok::semi, tok::r_brace)
                                        ? " }"
                                        : "; }");
  }
  for (ArrayRef<Token> Use : Uses)
    Editor.replace(Use.front(), Use.back(), Name);
  return Editor.take();
}

} // namespace cutidy
