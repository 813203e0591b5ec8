#include "checks/fixes/LocalStyle.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cutidy {

/// Finds the macros like `#define GPU_LAST_ERROR() cudaGetLastError()`.
static std::vector<std::pair<const IdentifierInfo *, LastErrorSpelling>>
findAliases(const UnitContext &Unit) {
  std::vector<const IdentifierInfo *> Names;
  llvm::append_range(Names, llvm::make_first_range(Unit.PP.macros(
                                /*IncludeExternalMacros=*/false)));
  std::vector<std::pair<const IdentifierInfo *, LastErrorSpelling>> Found;
  for (const IdentifierInfo *Name : Names) {
    const MacroInfo *Macro = Unit.PP.getMacroInfo(Name);
    if (!Macro || Macro->getNumParams() ||
        !llvm::is_contained({1U, 3U}, Macro->getNumTokens()))
      continue;
    const IdentifierInfo *Callee = Macro->tokens().front().getIdentifierInfo();
    bool Clears = Callee && Callee->getName() == Unit.Gpu.GetLastError;
    if ((Clears || (Callee && Callee->getName() == Unit.Gpu.PeekLastError)) &&
        Unit.isProjectCode(Macro->getDefinitionLoc()))
      Found.push_back(
          {Name,
           {Name->getName().str() +
                (Macro->isFunctionLike() || Macro->getNumTokens() == 1 ? "()"
                                                                       : ""),
            Clears}});
  }
  llvm::sort(Found, [](const auto &Left, const auto &Right) {
    return std::pair(!Left.second.Clears, Left.second.Text) <
           std::pair(!Right.second.Clears, Right.second.Text);
  });
  return Found;
}

std::vector<LastErrorSpelling>
LocalStyle::lastErrorSpellings(const EditSite &At, const OtherBuilds &Builds) {
  if (!Aliases)
    Aliases = findAliases(Unit);
  std::vector<LastErrorSpelling> Spellings;
  // A platform's own name needs no macro in the build for that platform.
  for (const auto &[Name, Spelling] : *Aliases)
    if (const MacroInfo *Macro =
            Checks.Classifier.macroAt(Name->getName(), At.Loc);
        Macro &&
        (isLastErrorFunction(Name->getName()) ||
         Builds.allCompile(Macro->getDefinitionLoc(), Name->getName())))
      Spellings.push_back(Spelling);
  // The runtime's own names may not exist in the project's other builds.
  if (Spellings.empty())
    Spellings.push_back({(Unit.Gpu.GetLastError + "()").str()});
  if (llvm::all_of(Spellings, std::mem_fn(&LastErrorSpelling::Clears)))
    Spellings.push_back(
        {(Unit.Gpu.PeekLastError + "()").str(), /*Clears=*/false});
  return Spellings;
}

CheckUsage LocalStyle::usageOf(const std::string &Key, const EditSite &At) {
  CheckUses::List InFunction = Checks.uses().inFunction(Key, At.Body);
  return {.Form = Key,
          .InFunction = unsigned(InFunction.size()),
          .InFile = unsigned(
              Checks.uses().inFile(Key, Unit.SM.getFileID(At.Loc)).size()),
          .IsOnWork = llvm::any_of(InFunction, [](const CheckUse *Use) {
            return !soundsLikeRelease(Use->Callee);
          })};
}

unsigned LocalStyle::usesOnReleases(const std::string &Key,
                                    const EditSite &At) {
  FileID File = Unit.SM.getFileID(At.Loc);
  auto [Entry, IsNew] = OnReleases.try_emplace({Key, File});
  if (IsNew)
    Entry->second = llvm::count_if(
        Checks.uses().inFile(Key, File),
        [](const CheckUse *Use) { return soundsLikeRelease(Use->Callee); });
  return Entry->second;
}

/// Whether \p Message, in which `@` names a callee, would suit another. Further
/// words may be about the call's arguments, and a number counts the calls.
static bool suitsOtherCallees(StringRef Message, bool IsLaunch) {
  return Message.contains('@') && !llvm::isDigit(Message.back()) &&
         (IsLaunch || Message.count(' ') <= 1);
}

/// Whether the messages of \p Uses leave it to the check to say that something
/// has failed.
static bool onlyNameTheWork(CheckUses::List Uses) {
  constexpr size_t MinToTell = 3;
  return Uses.size() >= MinToTell &&
         llvm::none_of(Uses, [](const CheckUse *Use) {
           return llvm::any_of(
               ArrayRef<StringRef>{"fail", "error", "unable", "not", "n't"},
               [&](StringRef Word) {
                 return StringRef(Use->Message).contains_insensitive(Word);
               });
         });
}

/// Returns the most common message among those that the file uses in several
/// functions or for several callees, and that thus suit any. Else returns "".
const std::string &LocalStyle::sharedMessage(const std::string &Key,
                                             FileID File, bool IsLaunch) {
  auto [Entry, IsNew] = Messages.try_emplace({Key, File});
  if (!IsNew)
    return Entry->second;
  std::map<StringRef, std::set<std::pair<StringRef, SourceLocation>>> Users;
  for (const CheckUse *Use : Checks.uses().inFile(Key, File))
    Users[Use->Message].emplace(Use->Callee, Use->Body->location());
  size_t Most = 1;
  for (const auto &[Message, Sites] : Users) {
    auto Differs = [&](auto Member) {
      return llvm::any_of(Sites, [&](const auto &Site) {
        return Site.*Member != *Sites.begin().*Member;
      });
    };
    using Site = std::pair<StringRef, SourceLocation>;
    if (Sites.size() > Most && Differs(&Site::second) &&
        (Differs(&Site::first) || suitsOtherCallees(Message, IsLaunch))) {
      Most = Sites.size();
      Entry->second = Message;
    }
  }
  return Entry->second;
}

/// Returns the first word of the last message before \p At in its function,
/// among those that name the function or its file. Else returns that of the
/// next one, or "".
StringRef LocalStyle::labelAt(const EditSite &At) {
  auto [Entry, IsNew] = Labels.try_emplace(&At.Body);
  std::map<unsigned, StringRef> &ByOffset = Entry->second;
  if (IsNew) {
    FileID File = Unit.SM.getFileID(At.Loc);
    std::string Function = At.Body.Function.getNameAsString();
    StringRef Stem = llvm::sys::path::stem(Unit.pathOf(File));
    for (const Stmt *S : At.Body.Statements)
      if (const auto *Text = dyn_cast<clang::StringLiteral>(S);
          Text && Text->isOrdinary())
        if (StringRef Word = Text->getString().split(' ').first;
            Word == Function || Word == Stem)
          ByOffset[Unit.SM.getFileOffset(
              Unit.SM.getFileLoc(Text->getBeginLoc()))] = Word;
  }
  if (ByOffset.empty())
    return "";
  auto Next = ByOffset.upper_bound(At.Bytes.Begin);
  return (Next == ByOffset.begin() ? Next : std::prev(Next))->second;
}

/// Returns the words in the name \p Callee, without its library's prefix. If
/// messages about that function have some of them after a label, returns the
/// most common.
std::string LocalStyle::wordsFor(StringRef Callee, StringRef CheckName) {
  std::map<StringRef, unsigned> Counts;
  for (const CheckUse *Use : Checks.uses().named(CheckName))
    if (StringRef Words = StringRef(Use->Message).split(' ').second;
        Use->Callee == Callee && !Words.empty() &&
        llvm::all_of(llvm::split(Words, ' '), [&](StringRef Word) {
          return Callee.contains_insensitive(Word);
        }))
      ++Counts[Words];
  if (!Counts.empty())
    return llvm::max_element(Counts, llvm::less_second())->first.str();
  std::string Snake = llvm::convertToSnakeFromCamelCase(Callee);
  return llvm::join(llvm::drop_begin(llvm::split(Snake, '_'),
                                     Snake.find('_') != std::string::npos),
                    " ");
}

CheckText LocalStyle::textOf(const ErrorCheck &Check, const std::string &Key,
                             const EditSite &At, StringRef Callee,
                             bool IsLaunch) {
  std::string Before = Check.Form.Before, After = Check.Form.After;
  if (Check.Form.hasMessage()) {
    std::string Message =
        sharedMessage(Key, Unit.SM.getFileID(At.Loc), IsLaunch);
    for (const CheckUse *Use : Checks.uses().inFunction(Key, At.Body))
      if (suitsOtherCallees(Use->Message, IsLaunch))
        Message = Use->Message;
    if (Message.empty() && !IsLaunch && libraryByName(Callee) &&
        !labelAt(At).empty())
      Message = labelAt(At).str() + " " + wordsFor(Callee, Check.Form.Name);
    if (Message.empty() &&
        onlyNameTheWork(Checks.uses().inFile(Key, Unit.SM.getFileID(At.Loc))))
      Message = "@";
    if (Message.empty())
      Message = IsLaunch ? "@ launch failed" : "@ failed";
    std::string &Side =
        Check.Form.messagePlace() == MessagePlace::First ? Before : After;
    Side.replace(Side.find(CheckForm::MessageLiteral) + 1, 1,
                 llvm::join(llvm::split(Message, '@'), Callee));
  }
  std::string NewLine =
      (At.File.lineEndAt(At.Bytes.Begin) + At.File.indentAt(At.Bytes.Begin))
          .str();
  return {Before, llvm::join(llvm::split(After, '\n'), NewLine),
          Check.Behavior.Form};
}

StringRef LocalStyle::indentStep(const EditSite &At) {
  const SourceManager &SM = At.Body.Unit.SM;
  unsigned Brace = SM.getFileOffset(SM.getFileLoc(At.Body.location()));
  StringRef Step = At.File.indentAt(At.File.codeFrom(Brace + 1).Begin);
  Step.consume_front(At.File.indentAt(
      SM.getFileOffset(SM.getFileLoc(At.Body.Function.getBeginLoc()))));
  return Step;
}

static CheckForm returning(const CheckForm &Condition, const std::string &Value,
                           const EditSite &At) {
  StringRef Step = LocalStyle::indentStep(At);
  std::string Exit = "return " + Value;
  return {Condition.Name, "if (" + Condition.Before,
          Condition.After + (Step.empty() ? ") " : ")\n" + Step.str()) + Exit,
          Exit};
}

CheckForm LocalStyle::returningFalse(const CheckForm &Check,
                                     const EditSite &At) {
  return returning({Check.Name, "!" + Check.Before, Check.After}, "false", At);
}

CheckForm LocalStyle::returningStatus(StringRef Variable, const Library &Lib,
                                      const EditSite &At) {
  CheckForm Form =
      returning({PlainIf, "", " != " + Lib.Success.str()}, Variable.str(), At);
  if (At.File.bracesBodies())
    Form.After = (" != " + Lib.Success + ")" +
                  (At.File.bracesStandAlone() ? "\n{\n" : " {\n") +
                  indentStep(At) + Form.Exit + ";\n}")
                     .str();
  return Form;
}

} // namespace cutidy
