#include "checks/analysis/DebugChecks.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/errorchecks/OtherBuilds.h"
#include "checks/source/RawTokens.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cutidy {

/// Whether \p Macro does no more than to evaluate or to ignore its arguments.
static bool isIdle(const MacroText &Macro) {
  return llvm::all_of(Macro.Body, [&](const std::string &Token) {
    return !isIdentifier(Token) ||
           llvm::is_contained(Macro.Parameters, Token) || isIdleName(Token);
  });
}

static bool evaluatesArgument(const MacroText &Macro) {
  return !llvm::is_contained(Macro.Body, "sizeof") &&
         llvm::any_of(Macro.Parameters, [&](const std::string &Parameter) {
           return llvm::is_contained(Macro.Body, Parameter);
         });
}

static bool isDebugSwitch(StringRef Macro) {
  return Macro == "NDEBUG" || Macro == "DEBUG" || Macro == "_DEBUG";
}

static bool isUnderDebugSwitch(SourceLocation Loc, const UnitContext &Unit) {
  auto [File, Offset] = Unit.SM.getDecomposedLoc(Loc);
  // This saves scanning most files.
  return Unit.SM.getBufferData(File).take_front(Offset).contains("DEBUG") &&
         llvm::any_of(Unit.textOf(File).directives().conditionsAt(Offset),
                      [](const IfCondition &Condition) {
                        return llvm::any_of(Condition.tokens(), isDebugSwitch);
                      });
}

/// Whether the macro use that holds \p Loc is a statement, so that nothing gets
/// the status from a definition that only hands it on.
static bool beginsStatement(SourceLocation Loc, const UnitContext &Unit) {
  auto [File, Offset] = Unit.SM.getDecomposedExpansionLoc(Loc);
  const SourceText &Text = Unit.textOf(File);
  return llvm::is_contained({";", "{", "}", ")", ":", "else"},
                            Text.textOf(Text.codeBefore(Offset)));
}

/// Returns the macros that are given \p Loc or hold it, from the inside out.
static SmallVector<StringRef, 2> macrosAround(SourceLocation Loc,
                                              const UnitContext &Unit) {
  SmallVector<StringRef, 2> Names;
  for (const MacroArgument &Step : macrosReceiving(Loc, Unit.AST))
    Names.push_back(Step.Macro);
  while (Unit.SM.isMacroArgExpansion(Loc))
    Loc = Unit.SM.getImmediateSpellingLoc(Loc);
  if (Loc.isMacroID())
    Names.push_back(macroContaining(Loc, Unit.AST));
  return Names;
}

/// \p IsDismissed says whether the definition at hand is the idle one.
static std::optional<SwitchedCheck>
switchedMacroAround(SourceLocation Loc, bool IsDismissed,
                    const UnitContext &Unit) {
  for (StringRef Name : macrosAround(Loc, Unit)) {
    const IdentifierInfo *Identifier = Unit.PP.getIdentifierInfo(Name);
    const MacroInfo *Active = Unit.macroAt(*Identifier, Loc);
    if (!Active || !Unit.isProjectCode(Active->getDefinitionLoc()))
      continue;
    auto [Entry, IsNew] = Unit.DebugMacros.try_emplace(Active);
    if (IsNew)
      Entry->second = isUnderDebugSwitch(Active->getDefinitionLoc(), Unit);
    if ((!IsDismissed && !Entry->second) ||
        isIdle(definitionOf(*Active, Unit)) != IsDismissed ||
        !beginsStatement(Loc, Unit))
      continue;
    for (const MacroText &Other :
         OtherBuilds(Loc, Unit).otherDefinitions(*Identifier, *Active)) {
      bool IsForDebugging = isUnderDebugSwitch(Other.Where, Unit);
      if (IsDismissed && !isIdle(Other))
        return {{Name, Active->getDefinitionLoc(), true, IsForDebugging}};
      if (!IsDismissed && isIdle(Other) && IsForDebugging)
        return {{Name, Other.Where, evaluatesArgument(Other), true}};
    }
  }
  return std::nullopt;
}

std::optional<SwitchedCheck> debugMacroAround(const Expr &Status, UseKind Use,
                                              const UnitContext &Unit) {
  if (Use == UseKind::Discarded || !Status.getEndLoc().isMacroID())
    return std::nullopt;
  std::optional<SwitchedCheck> Macro =
      switchedMacroAround(Status.getEndLoc(), Use == UseKind::Dismissed, Unit);
  return Macro && Macro->IsForDebugging ? Macro : std::nullopt;
}

static bool isLeftOutOfRelease(unsigned Offset, const SourceText &File) {
  auto StateInRelease = [](StringRef Macro) {
    if (!isDebugSwitch(Macro))
      return MacroState();
    return Macro == "NDEBUG" ? MacroState::definedAs(1)
                             : MacroState::undefined();
  };
  return llvm::any_of(File.directives().conditionsAt(Offset),
                      [&](const IfCondition &Condition) {
                        return Condition.evaluate(StateInRelease) ==
                               Truth::False;
                      });
}

/// Whether \p Function looks at \p Parameter in a debug build, and in a release
/// build at most returns it. The text shows both builds at once.
static bool looksOnlyWhenDebugging(const FunctionDecl &Function,
                                   const ParmVarDecl &Parameter,
                                   const UnitContext &Unit) {
  SourceRange Braces = Function.getBody()->getSourceRange();
  if (!Braces.getBegin().isFileID() || !Braces.getEnd().isFileID())
    return false;
  auto [Id, Begin] = Unit.SM.getDecomposedLoc(Braces.getBegin());
  Span Body{Begin, Unit.SM.getFileOffset(Braces.getEnd())};
  // This saves scanning most files.
  StringRef Text = Unit.SM.getBufferData(Id).slice(Body.Begin, Body.End);
  if (!Text.contains("DEBUG") && !Text.contains("assert"))
    return false;
  const SourceText &File = Unit.textOf(Id);
  bool Looks = false, IsInAssert = false;
  for (const Lexeme &Tok : File.tokensIn(Body)) {
    IsInAssert =
        File.textOf(Tok) == "assert" || (IsInAssert && Tok.Kind != tok::semi);
    if (File.textOf(Tok) != Parameter.getName())
      continue;
    Lexeme Before = File.codeBefore(Tok.Begin);
    bool IsIdle = File.codeFrom(Tok.End).Kind == tok::semi &&
                  (File.textOf(Before) == "return" ||
                   File.textOf(File.codeBefore(Before.Begin)) == "void");
    if (!IsIdle && !IsInAssert && !isLeftOutOfRelease(Tok.Begin, File))
      return false;
    Looks |= !IsIdle;
  }
  return Looks;
}

static std::optional<SwitchedCheck> debugFunctionOf(const StatusUse &Use,
                                                    const FunctionBody &Body) {
  const FunctionDecl *Function = nullptr;
  if (!Use.Receiver || !Use.Receiver->getIdentifier() ||
      !Use.Receiver->getBody(Function) ||
      !Body.Unit.isProjectCode(Function->getLocation()) ||
      useOf(*cast<Expr>(Use.User), Body.parents()).Kind != UseKind::Discarded)
    return std::nullopt;
  // cuda-unchecked-call reports a parameter that this build never mentions.
  const ParmVarDecl &Parameter = *Function->getParamDecl(Use.Parameter);
  if (!Parameter.isReferenced() ||
      !looksOnlyWhenDebugging(*Function, Parameter, Body.Unit))
    return std::nullopt;
  return {{.Name = Function->getName(),
           .Idle = Function->getLocation(),
           .Evaluates = true,
           .IsForDebugging = true,
           .IsFunction = true}};
}

std::optional<SwitchedCheck> debugCheckOf(const StatusCall &Call,
                                          const FunctionBody &Body) {
  if (auto Macro = debugMacroAround(*Call.Call, Call.Use.Kind, Body.Unit))
    return Macro;
  return debugFunctionOf(Call.Use, Body);
}

std::optional<SwitchedCheck> dismissingMacroAround(const Expr &Status,
                                                   const UnitContext &Unit) {
  return switchedMacroAround(Status.getEndLoc(), /*IsDismissed=*/true, Unit);
}

} // namespace cutidy
