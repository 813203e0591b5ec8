#include "checks/analysis/errorchecks/OtherBuilds.h"
#include "checks/source/RawTokens.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cutidy {

/// Returns \p Loc and the #includes that lead to it, in the project's files.
static SmallVector<FileIDAndOffset, 4> includeChainOf(SourceLocation Loc,
                                                      const UnitContext &Unit) {
  SmallVector<FileIDAndOffset, 4> Chain;
  for (; Loc.isValid(); Loc = Unit.SM.getIncludeLoc(Unit.SM.getFileID(Loc))) {
    Loc = Unit.SM.getFileLoc(Loc);
    if (Unit.isProjectCode(Loc))
      Chain.push_back(Unit.SM.getDecomposedLoc(Loc));
  }
  return Chain;
}

OtherBuilds::OtherBuilds(SourceLocation Site, const UnitContext &Unit)
    : Unit(Unit), Site(Site) {
  for (auto [File, Offset] : includeChainOf(Site, Unit))
    AtSite.append(Unit.textOf(File).directives().conditionsAt(Offset));
}

Truth OtherBuilds::evaluate(const IfCondition &Condition,
                            bool AssumesToolkit) const {
  if (llvm::is_contained(AtSite, Condition))
    return Truth::True;
  if (llvm::is_contained(AtSite, Condition.negated()))
    return Truth::False;
  return Condition.evaluate([&](StringRef Name) {
    for (const IfCondition &Holding : AtSite) {
      if (auto Test = Holding.asDefinedTest(); Test && Test->Macro == Name)
        return Test->IsNegated ? MacroState::undefined()
                               : MacroState::definedAs(std::nullopt);
      if (Holding.tokens() == ArrayRef(Name))
        return MacroState{Truth::True, Truth::True};
    }
    if (!AssumesToolkit)
      return MacroState();
    const MacroInfo *Macro =
        Unit.PP.getMacroInfo(Unit.PP.getIdentifierInfo(Name));
    bool IsCompilers =
        Name == "__cplusplus" || Name == Unit.Gpu.Language.DeviceMacro ||
        Name.starts_with(Unit.Gpu.Compiler.LanguageMacro.rtrim('_')) ||
        Name.trim('_').equals_insensitive(Unit.Gpu.Compiler.Name);
    if (!Macro)
      return IsCompilers ? MacroState::undefined() : MacroState();
    return IsCompilers || Unit.isToolkitCode(Macro->getDefinitionLoc())
               ? MacroState{Truth::True, Truth::True}
               : MacroState();
  });
}

/// Returns the directives in \p Branch, and the one that ends it.
static ArrayRef<Directive> linesOf(const DirectiveTable &Directives,
                                   unsigned Branch) {
  ArrayRef<Directive> Rest = Directives.all().drop_front(Branch + 1);
  int Depth = 0;
  for (auto [Index, Line] : llvm::enumerate(Rest)) {
    Depth += (Line.Kind == Directive::If) - (Line.Kind == Directive::EndIf);
    if (Depth < 0 || Line.Previous == Branch)
      return Rest.take_front(Index + 1);
  }
  return Rest;
}

static bool defines(ArrayRef<Directive> Lines, StringRef Macro) {
  return llvm::any_of(Lines, [&](const Directive &Line) {
    return Line.Kind == Directive::Define && Line.firstOperand() == Macro;
  });
}

/// Returns all branches of the #if that has \p Branch.
static SmallVector<unsigned, 2> branchesBeside(const DirectiveTable &Directives,
                                               unsigned Branch) {
  while (std::optional<unsigned> Previous = Directives.all()[Branch].Previous)
    Branch = *Previous;
  SmallVector<unsigned, 2> Branches = {Branch};
  for (ArrayRef<Directive> Lines = linesOf(Directives, Branch);
       !Lines.empty() && Lines.back().Previous == Branch;
       Lines = linesOf(Directives, Branch))
    Branches.push_back(Branch += Lines.size());
  return Branches;
}

/// Whether the #if of \p Branch has an #else, and defines \p Macro throughout.
static bool definesInAllBranches(const DirectiveTable &Directives,
                                 unsigned Branch, StringRef Macro) {
  SmallVector<unsigned, 2> Branches = branchesBeside(Directives, Branch);
  return Directives.all()[Branches.back()].Name == "else" &&
         llvm::all_of(Branches, [&](unsigned Each) {
           return defines(linesOf(Directives, Each), Macro);
         });
}

/// Whether \p Branch may bring in another toolkit, or stand-ins for one.
static bool mayReplaceToolkit(const DirectiveTable &Directives,
                              unsigned Branch) {
  return llvm::any_of(linesOf(Directives, Branch), [&](const Directive &Line) {
    StringRef Name = Line.firstOperand();
    return Line.CodeBefore != Directives.all()[Branch].CodeBefore ||
           (Line.Kind == Directive::Include && Name.contains('.')) ||
           (Line.Kind == Directive::Define && libraryOfAnyName(Name));
  });
}

/// Whether \p Branch includes the toolkit, and no other branch of its #if makes
/// up for that. No call of the toolkit then compiles without it.
static bool isOnlyWayToToolkit(const DirectiveTable &Directives,
                               unsigned Branch, const Platform &Gpu) {
  auto IncludesToolkit = [&](const Directive &Line) {
    StringRef Header = Line.firstOperand();
    return Line.Kind == Directive::Include && Line.Branch == Branch &&
           (Header.starts_with("<") ? looksLikeGpuName(Header.drop_front())
                                    : Gpu.isRuntimeHeader(Header.trim('"')));
  };
  return llvm::any_of(linesOf(Directives, Branch), IncludesToolkit) &&
         llvm::none_of(branchesBeside(Directives, Branch), [&](unsigned Other) {
           return Other != Branch && mayReplaceToolkit(Directives, Other);
         });
}

bool OtherBuilds::isAlwaysTaken(const DirectiveTable &Directives,
                                unsigned Branch, StringRef Macro,
                                Search &State) const {
  const Directive &Opening = Directives.all()[Branch];
  ArrayRef<Directive> Lines = linesOf(Directives, Branch);
  // This is an include guard, or a default for a macro.
  if (Opening.Kind == Directive::If)
    if (auto Test = Opening.condition().asDefinedTest();
        Test && Test->IsNegated && defines(Lines, Test->Macro))
      return true;
  if (isOnlyWayToToolkit(Directives, Branch, Unit.Gpu)) {
    if (Opening.Kind == Directive::If)
      State.ToolkitSwitches.push_back(Opening.condition());
    return true;
  }
  if (Opening.Kind == Directive::If &&
      llvm::is_contained(State.ToolkitSwitches, Opening.condition()))
    return true;
  if (!Macro.empty() && definesInAllBranches(Directives, Branch, Macro))
    return true;
  SmallVector<IfCondition, 2> Own = Directives.conditionsAt(Opening.End);
  if (Opening.Outer)
    Own.pop_back_n(
        Directives.conditionsAt(Directives.all()[*Opening.Outer].End).size());
  return llvm::all_of(Own, [&](const IfCondition &Condition) {
    return evaluate(Condition, /*AssumesToolkit=*/true) == Truth::True;
  });
}

/// Whether \p Header, as an #include in \p Includer names it, is \p Path.
static bool namesFile(StringRef Header, StringRef Includer, StringRef Path) {
  if (!Path.ends_with(llvm::sys::path::filename(Header)))
    return false;
  SmallString<128> Beside = llvm::sys::path::parent_path(Includer);
  llvm::sys::path::append(Beside, Header);
  llvm::sys::path::remove_dots(Beside, /*remove_dot_dot=*/true);
  return Path == Beside || Path.ends_with("/" + Header.str());
}

bool OtherBuilds::isAlwaysRead(SourceLocation Loc, StringRef Macro,
                               Search &State) const {
  const SourceManager &SM = Unit.SM;
  if (Loc.isInvalid())
    return true;
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  if (Unit.isProjectCode(SM.getFileLoc(Loc)))
    if (const DirectiveTable &Directives = Unit.textOf(File).directives();
        Directives.isConditional(Offset))
      for (auto Branch = Directives.branchAt(Offset); Branch;
           Branch = Directives.all()[*Branch].Outer)
        if (!isAlwaysTaken(Directives, *Branch, Macro, State))
          return false;
  if (!State.Tried.insert(File).second)
    return false;
  // An include guard may have skipped an #include that every build has.
  return isAlwaysRead(SM.getIncludeLoc(File), Macro, State) ||
         llvm::any_of(Unit.Parse.Includes, [&](const IncludedHeader &Header) {
           return namesFile(Header.Name,
                            Unit.pathOf(SM.getFileID(Header.Where)),
                            Unit.pathOf(File)) &&
                  SM.isBeforeInTranslationUnit(Header.Where, Site) &&
                  isAlwaysRead(Header.Where, Macro, State);
         });
}

bool OtherBuilds::allCompile(SourceLocation Loc, StringRef Macro) const {
  Search State;
  return isAlwaysRead(Loc, Macro, State);
}

bool OtherBuilds::mayCompile(SourceLocation Loc) const {
  auto [File, Offset] = Unit.SM.getDecomposedLoc(Loc);
  return llvm::none_of(Unit.textOf(File).directives().conditionsAt(Offset),
                       [&](const IfCondition &Condition) {
                         return evaluate(Condition, /*AssumesToolkit=*/true) ==
                                Truth::False;
                       });
}

bool OtherBuilds::mayReplaceFileOf(SourceLocation Loc) const {
  for (auto [File, Offset] :
       includeChainOf(Unit.SM.getIncludeLoc(Unit.SM.getFileID(Loc)), Unit)) {
    const DirectiveTable &Directives = Unit.textOf(File).directives();
    if (Directives.isConditional(Offset) &&
        llvm::any_of(
            ArrayRef<IfCondition>(Directives.conditionsAt(Offset)).take_front(),
            [&](const IfCondition &Condition) {
              return evaluate(Condition, /*AssumesToolkit=*/false) !=
                     Truth::True;
            }))
      return true;
  }
  return false;
}

static MacroText readDefinition(const Directive &Line, const SourceText &File) {
  std::string Text =
      File.textOf({unsigned(Line.firstOperand().end() - File.Text.data()),
                   Line.End})
          .str();
  MacroText Macro;
  bool IsInParameters = StringRef(Text).starts_with("(");
  RawTokens Tokens(Text);
  while (std::optional<RawToken> Token = Tokens.next()) {
    StringRef Spelling = Token->Text;
    if (!IsInParameters)
      Macro.Body.push_back(Spelling.str());
    else if (Token->Kind == tok::raw_identifier || Token->Kind == tok::ellipsis)
      Macro.Parameters.push_back(Token->Kind == tok::ellipsis ? "__VA_ARGS__"
                                                              : Spelling.str());
    IsInParameters &= Token->Kind != tok::r_paren;
  }
  return Macro;
}

bool isIdleName(StringRef Token) {
  return llvm::is_contained({"void", "static_cast", "do", "while", "false",
                             "sizeof", "std", "ignore", "__builtin_expect"},
                            Token);
}

MacroText definitionOf(const MacroInfo &Macro, const UnitContext &Unit) {
  MacroText Text;
  for (const IdentifierInfo *Parameter : Macro.params())
    Text.Parameters.push_back(Parameter->getName().str());
  for (const Token &Tok : Macro.tokens())
    Text.Body.push_back(Unit.PP.getSpelling(Tok));
  return Text;
}

std::vector<MacroText>
OtherBuilds::otherDefinitions(const IdentifierInfo &Name,
                              const MacroInfo &Active) const {
  std::vector<MacroText> Found;
  if (!Unit.isProjectCode(Active.getDefinitionLoc()))
    return Found;
  FileID Id = Unit.SM.getFileID(Active.getDefinitionLoc());
  const SourceText &File = Unit.textOf(Id);
  for (const Directive &Line : File.directives().all()) {
    if (Line.Kind != Directive::Define || Line.firstOperand() != Name.getName())
      continue;
    SourceLocation Loc = Unit.SM.getComposedLoc(Id, Line.firstOperand().data() -
                                                        File.Text.data());
    bool WasRead = false;
    for (const MacroDirective *Step =
             Unit.PP.getLocalMacroDirectiveHistory(&Name);
         Step; Step = Step->getPrevious())
      WasRead |= Step->getLocation() == Loc;
    if (!WasRead && mayCompile(Loc))
      Found.emplace_back(readDefinition(Line, File)).Where = Loc;
  }
  return Found;
}

SmallVector<SourceLocation, 1> stubsOf(StringRef Name,
                                       const UnitContext &Unit) {
  SmallVector<SourceLocation, 1> Stubs;
  if (!libraryByName(Name))
    return Stubs;
  for (SourceRange Skipped : Unit.Parse.Skipped) {
    auto [Id, Begin] = Unit.SM.getDecomposedLoc(Skipped.getBegin());
    Span Bytes = {Begin, Unit.SM.getFileOffset(Skipped.getEnd())};
    // This spares most files from being lexed again.
    if (!Unit.SM.getBufferData(Id).slice(Begin, Bytes.End).contains(Name))
      continue;
    const SourceText &File = Unit.textOf(Id);
    for (const Directive &Line : File.directives().in(Bytes))
      if (Line.Kind == Directive::Define && Line.firstOperand() == Name)
        // A macro that names another vendor's function is no stub.
        if (MacroText Macro = readDefinition(Line, File);
            Macro.Body.empty() || !isIdentifier(Macro.Body.front()))
          Stubs.push_back(Unit.SM.getComposedLoc(Id, Line.Begin));
    ArrayRef<Lexeme> Tokens = File.tokensIn(Bytes);
    for (size_t I = 1; I + 1 < Tokens.size(); ++I)
      if (Tokens[I + 1].Kind == tok::l_paren && !Tokens[I].StartsLine &&
          File.textOf(Tokens[I]) == Name &&
          Tokens[I - 1].Kind == tok::raw_identifier &&
          mayPrecedeDeclaredName(
              {Tokens[I - 1].Kind, File.textOf(Tokens[I - 1])}))
        Stubs.push_back(Unit.SM.getComposedLoc(Id, Tokens[I].Begin));
  }
  return Stubs;
}

} // namespace cutidy
