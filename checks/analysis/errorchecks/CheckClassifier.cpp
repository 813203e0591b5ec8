#include "checks/analysis/errorchecks/CheckClassifier.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/Macros.h"
#include "checks/source/RawTokens.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cutidy {

const DeclContext &scopeOf(const FunctionDecl &Function) {
  const DeclContext *Scope = Function.getDeclContext();
  for (;; Scope = Scope->getParent()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
    if (Class && !Class->isLambda()) {
      const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
      return Pattern ? *Pattern : *Class;
    }
    if (Scope->isFileContext())
      return *Scope->getPrimaryContext();
  }
}

void CheckClassifier::countUses(const FunctionBody &Body) {
  const UnitContext &Unit = Analysis.Unit;
  llvm::DenseSet<SourceLocation> Counted;
  for (const Stmt *S : Body.Statements) {
    SourceLocation Loc = isa<CallExpr>(S) ? S->getEndLoc() : SourceLocation();
    if (Loc.isInvalid() || !Counted.insert(Unit.SM.getExpansionLoc(Loc)).second)
      continue;
    if (Loc.isMacroID())
      ++(*Uses)[Lexer::getSourceText(CharSourceRange::getTokenRange(
                                         Unit.SM.getExpansionLoc(Loc)),
                                     Unit.SM, Unit.AST.getLangOpts())]
            .Count;
    else if (const FunctionDecl *Callee = cast<CallExpr>(S)->getDirectCallee();
             Callee && Callee->getIdentifier())
      ++(*Uses)[Callee->getName()].Count;
  }
  for (const StatusCall &Call : Body.StatusCalls) {
    // `EXPECT(call == cudaSuccess)` does not show that EXPECT takes a status.
    const auto *Test = dyn_cast_or_null<BinaryOperator>(
        Body.parents().getParent(&withWrappers(*Call.Call, Body.parents())));
    if (Test && Test->isComparisonOp() &&
        Unit.SM.isMacroArgExpansion(Test->getOperatorLoc()) &&
        Unit.SM.getFileLoc(Test->getOperatorLoc()) ==
            Unit.SM.getSpellingLoc(Test->getOperatorLoc()))
      continue;
    for (const MacroArgument &Step :
         macrosReceiving(Call.Call->getEndLoc(), Unit.AST))
      (*Uses)[Step.Macro].HasStatusCall = true;
    if (Call.Use.Receiver && Call.Use.Receiver->getIdentifier())
      (*Uses)[Call.Use.Receiver->getName()].HasStatusCall = true;
  }
}

CheckClassifier::Usage CheckClassifier::usageOf(StringRef Name) {
  if (!Uses) {
    Uses.emplace();
    for (const FunctionBody *Body : Analysis.projectBodies())
      if (!Body->Function.isTemplateInstantiation())
        countUses(*Body);
  }
  return Uses->lookup(unqualified(Name));
}

const MacroInfo *CheckClassifier::macroAt(StringRef Name,
                                          SourceLocation Loc) const {
  const IdentifierInfo *Identifier = Analysis.Unit.PP.getIdentifierInfo(Name);
  return Identifier->hadMacroDefinition() ? Source.macroAt(*Identifier, Loc)
                                          : nullptr;
}

/// Whether \p Split equals \p Whole with each `@status` replaced by `@status,
/// @status`.
static bool differsOnlyInStatus(TokenSpellings Whole, TokenSpellings Split) {
  std::vector<StringRef> Expected;
  for (StringRef Spelling : Whole) {
    Expected.push_back(Spelling);
    if (Spelling == StatusToken)
      llvm::append_values(Expected, ",", StatusToken);
  }
  return Split == TokenSpellings(Expected);
}

std::variant<ErrorCheck, Rejection>
CheckClassifier::interpret(const CheckForm &Form, const CheckContext &Context,
                           MacroDefinitions &UsedMacros) {
  auto Expand = [&](TokenSpellings Status) {
    // The behaviour refers to the tokens, and outlives the form.
    std::vector<StringRef> Code = Form.tokens(Status);
    for (StringRef &Spelling : Code)
      Spelling = Saver.save(Spelling);
    return Source.expand(Code, Context.Loc, UsedMacros);
  };
  StringRef Status = StatusToken;
  auto Code =
      Expand(Context.IsForLaunch ? TokenSpellings() : TokenSpellings(Status));
  if (!Code)
    return Rejection::WrongArguments;
  auto Interpreted = interpretCheck({*Code, scopeOf(Context.Function),
                                     Context.Lib, Context.IsForLaunch,
                                     Form.hasMessage() && Form.Exit.empty()},
                                    Analysis.Unit, Source);
  auto *Behavior = std::get_if<CheckBehavior>(&Interpreted);
  if (!Behavior)
    return std::get<Rejection>(Interpreted);

  ErrorCheck Found{
      .Form = Form, .Behavior = std::move(*Behavior), .Expands = UsedMacros};
  if (!Context.IsForLaunch) {
    auto Split = Expand({Status, ",", Status});
    Found.AcceptsCommas = Split && differsOnlyInStatus(*Code, *Split);
  }
  return Found;
}

std::variant<ErrorCheck, Rejection>
CheckClassifier::classify(StringRef Name, const CheckContext &Context,
                          MessagePlace Message, MacroDefinitions &UsedMacros) {
  bool HasMessage = Message != MessagePlace::None;
  if (Message == MessagePlace::First && Context.IsForLaunch)
    return Rejection::WrongArguments;
  auto Bare = Source.expand({Name, ";"}, Context.Loc, UsedMacros);
  bool IsBare = Bare && Bare->size() > 2 && !isIdentifier(Bare->end()[-2]);
  // An empty argument would expand, but not compile.
  const MacroInfo *Macro = macroAt(Name, Context.Loc);
  if (Macro && Macro->getNumParams() > unsigned(!Context.IsForLaunch) +
                                           HasMessage + Macro->isVariadic())
    return Rejection::WrongArguments;
  if (IsBare && (!Context.IsForLaunch || HasMessage))
    return Rejection::WrongArguments;

  auto Result =
      interpret(IsBare ? CheckForm{Name.str(), Name.str()}
                       : CheckForm::ofName(Name, Context.IsForLaunch, Message),
                Context, UsedMacros);
  auto *Check = std::get_if<ErrorCheck>(&Result);
  if (!Check)
    return Result;
  Usage Used = usageOf(Name);
  // A candidate that only tests an integer may be meant for another library, so
  // it counts only if the project already uses it on a status.
  if (!Check->Behavior.NamesLibrary && !Used.HasStatusCall &&
      !Context.IsForLaunch)
    return Rejection::UnknownStatusType;
  Check->Uses = Used.Count;
  // A launch check counts as used if the check that it wraps is.
  Check->IsUsedOnStatus =
      Used.HasStatusCall ||
      (Context.IsForLaunch &&
       llvm::any_of(Check->Expands.ByName, [&](auto Entry) {
         return usageOf(Entry.first->getName()).HasStatusCall;
       }));
  return Result;
}

const ErrorCheck *CheckClassifier::cached(
    StringRef Key, const FunctionDecl *Function, const CheckContext &Context,
    llvm::function_ref<std::optional<ErrorCheck>(MacroDefinitions &)>
        Classify) {
  std::list<CacheEntry> &Entries =
      Cache[{Saver.save(Key).data(), Function, &scopeOf(Context.Function),
             &Context.Lib, Context.IsForLaunch}];
  auto Entry = llvm::find_if(Entries, [&](const CacheEntry &Known) {
    return llvm::all_of(Known.UsedMacros.ByName, [&](auto Macro) {
      return Source.macroAt(*Macro.first, Context.Loc) == Macro.second;
    });
  });
  if (Entry == Entries.end()) {
    Entry = Entries.emplace(Entries.begin());
    Entry->Check = Classify(Entry->UsedMacros);
  }
  return Entry->Check ? &*Entry->Check : nullptr;
}

const ErrorCheck *CheckClassifier::named(StringRef Name,
                                         const FunctionDecl *Function,
                                         const CheckContext &Context) {
  return cached(
      Name, Function, Context,
      [&](MacroDefinitions &UsedMacros) -> std::optional<ErrorCheck> {
        for (MessagePlace Message :
             {MessagePlace::None, MessagePlace::Last, MessagePlace::First})
          if (auto Result = classify(Name, Context, Message, UsedMacros);
              auto *Check = std::get_if<ErrorCheck>(&Result)) {
            // Another overload may be the one that takes this status. And any
            // function that takes a string might fetch the last error, so only
            // the project's use can tell.
            if (Function && (!Check->Behavior.Calls.contains(Function) ||
                             Check->Behavior.DelegatesRead))
              break;
            Check->Function = Function;
            return std::move(*Check);
          }
        return std::nullopt;
      });
}

const ErrorCheck *CheckClassifier::written(const CheckForm &Form,
                                           const CheckContext &Context) {
  const UnitContext &Unit = Analysis.Unit;
  return cached(
      Form.Before + "@" + Form.After, nullptr, Context,
      [&](MacroDefinitions &UsedMacros) -> std::optional<ErrorCheck> {
        if (Form.Exit.empty()) {
          if (std::optional<ErrorCheck> Known =
                  Frameworks.describe(Form, Context))
            return Known;
          if (!isRuntimeMacro(Form.Name) &&
              !StringRef(Form.Name).contains(':') &&
              isOutOfSight(Form.Name, Context, Unit)) {
            if (!Unit.Parse.LacksAHeader || Context.IsForLaunch ||
                Form.key() !=
                    CheckForm::ofName(Form.Name, false, Form.messagePlace())
                        .key())
              return std::nullopt;
            return ErrorCheck{.Form = Form,
                              .Behavior = {.Form = StatementShape::Block,
                                           .OnFailure = Reaction::unknownStop(),
                                           .ActsOnFailure = true},
                              .AcceptsCommas = false,
                              .Origin = ErrorCheck::Usage};
          }
        }
        auto Result = interpret(Form, Context, UsedMacros);
        auto *Check = std::get_if<ErrorCheck>(&Result);
        if (!Check)
          return std::nullopt;
        Check->IsUsedOnStatus = !Context.IsForLaunch;
        if (!Form.Exit.empty()) {
          Check->Behavior.Logs = Form.Name != PlainIf;
          Check->AcceptsCommas = !macroAt(Form.Name, Context.Loc);
        }
        return std::move(*Check);
      });
}

} // namespace cutidy
