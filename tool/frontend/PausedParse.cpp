#include "tool/frontend/PausedParse.h"
#include "tool/frontend/shortcuts/BodySkipper.h"
#include "tool/scan/Chevrons.h"
#include "tool/support/Codec.h"
#include "tool/support/Files.h"
#include "tool/support/WorkerProcess.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"
#include <unistd.h>

using namespace clang;

namespace cutidy {
namespace {

/// Clang fixes a file's size when it opens it, so the text gets room to grow.
constexpr size_t Room = size_t{32} * 1024;

std::string padded(StringRef Text, size_t Size) {
  std::string Padded = (Text + "\n").str();
  Padded.resize(Size, ' ');
  return Padded;
}

/// What the parser says: first that it has paused, then one result per text.
struct Report {
  size_t Parsed = 0;
  std::optional<UnitResult> Result;
};

/// The parser's side of a PausedParse.
class Pauser : public ParseHooks {
public:
  Pauser(std::unique_ptr<Subprocess> Asker, const TranslationUnit &Input,
         const AnalysisOptions &Options, StringRef Edited,
         const ResourceLimits &Limits)
      : Asker(std::move(Asker)), Input(Input), Options(Options), Edited(Edited),
        Limits(Limits) {}

  [[noreturn]] void run(Overlay Unsaved) {
    std::string &Text = Unsaved[Edited];
    Text = padded(Text, Text.size() + Room);
    Report Done;
    if (llvm::Error Problem =
            parseUnit(Input, Options, Unsaved, this).moveInto(Done.Result))
      llvm::consumeError(std::move(Problem));
    Asker->send(encode(Done));
    _exit(0);
  }

private:
  void configure(CompilerInvocation &Invocation) override {
    Invocation.getFrontendOpts().DisableFree = true;
    Invocation.getFrontendOpts().SkipFunctionBodies = true;
  }

  std::unique_ptr<ASTConsumer> join(CompilerInstance &Compiler,
                                    TolerantParse &Parse) override {

    Preprocessor &PP = Compiler.getPreprocessor();
    OptionalFileEntryRef File = PP.getFileManager().getOptionalFileRef(Edited);
    Parse.listen([this, &PP, File](const Token &Next) {
      if (!HasPaused && File && isPlaceToPause(PP, Next, *File))
        pauseAfter(PP.getSourceManager(), Next);
    });
    Context.emplace(Compiler.getASTContext(), PP, Options, Parse.record(),
                    Parse.platform());
    // Whether device code matters is known only at the end of each text.
    return std::make_unique<BodySkipper>(*Context, /*SkipsDeviceCode=*/false);
  }

  /// After a plain word and a space the lexer has not looked further ahead.
  static bool isPlaceToPause(Preprocessor &PP, const Token &Next,
                             FileEntryRef File) {
    PreprocessorLexer *Current = PP.getCurrentLexer();
    if (!Current || Next.isAnnotation() || !Next.getIdentifierInfo() ||
        !Next.getLocation().isFileID() || Current->getFileEntry() != File ||
        Next.getIdentifierInfo()->hasMacroDefinition())
      return false;
    const char *End = PP.getSourceManager().getCharacterData(Next.getEndLoc());
    return static_cast<Lexer *>(Current)->getBufferLocation() == End &&
           isWhitespace(*End);
  }

  /// Returns only in copies of this process, once in each.
  void pauseAfter(SourceManager &SM, const Token &Last) {
    HasPaused = true;
    auto [File, Offset] = SM.getDecomposedLoc(Last.getEndLoc());
    Asker->send(encode(Report{.Parsed = Offset + size_t{1}}));
    while (std::optional<std::string> Text = Asker->receiveRequest()) {
      std::unique_ptr<Subprocess> Copy;
      if (llvm::errorToBool(Subprocess::fork().moveInto(Copy)))
        break;
      if (Copy->inChild()) {
        Asker = std::move(Copy);
        return replaceText(SM, File, std::move(*Text));
      }
      std::optional<std::string> Answer;
      if (Copy->waitForMessage(*Asker, Limits))
        Answer = Copy->receive();
      Asker->send(Answer.value_or(encode(Report())));
    }
    _exit(0);
  }

  static void replaceText(SourceManager &SM, FileID File, std::string Text) {
    if (mayHoldLaunch(Text))
      joinSpacedChevrons(Text);
    // Unsaved text is a copy on the heap, never a mapped file.
    StringRef Buffer = SM.getBufferData(File);
    llvm::copy(padded(Text, Buffer.size()), const_cast<char *>(Buffer.data()));
    SM.getSLocEntry(File).getFile().getContentCache().SourceLineCache = {};
  }

  std::unique_ptr<Subprocess> Asker;
  const TranslationUnit &Input;
  const AnalysisOptions &Options;
  StringRef Edited;
  const ResourceLimits &Limits;
  std::optional<UnitContext> Context;
  bool HasPaused = false;
};

} // namespace

PausedParse::PausedParse(const TranslationUnit &Input,
                         const AnalysisOptions &Options, const Overlay &Unsaved,
                         StringRef Edited, const ResourceLimits &Limits)
    : Edited(Edited), Limits(Limits), FirstText(Unsaved.at(Edited)),
      InMemory(llvm::from_range, Unsaved.keys()),
      Parsed(Lexer::ComputePreamble(FirstText, LangOptions()).Size) {
  if (llvm::errorToBool(Subprocess::fork().moveInto(Parser)) ||
      !Parser->inChild())
    return;
  runAsWorker(/*Parent=*/nullptr, [&]() -> llvm::Expected<std::string> {
    Pauser(std::move(Parser), Input, Options, Edited, Limits).run(Unsaved);
  });
}

bool PausedParse::canContinueWith(StringRef Text) const {
  return Parser && Text.size() < FirstText.size() + Room &&
         Text.size() >= Parsed &&
         Text.starts_with(StringRef(FirstText).take_front(Parsed));
}

bool PausedParse::canFind(const Overlay &Unsaved) const {
  return llvm::all_of(Unsaved.keys(), [&](StringRef Path) {
    return InMemory.contains(Path) || llvm::sys::fs::exists(Path);
  });
}

std::optional<UnitResult> PausedParse::resultIn(StringRef Message,
                                                StringRef Text) const {
  std::optional<UnitResult> Result =
      decode<Report>(Message).value_or(Report()).Result;
  if (Result)
    for (InputFile &Input : Result->Inputs)
      if (Input.Path == Edited)
        Input.Hash = llvm::xxh3_64bits(Text);
  return Result;
}

std::optional<UnitResult> PausedParse::finish(StringRef Text,
                                              const Subprocess &Interrupter) {
  if (!HasPaused) {
    if (!Parser || !Parser->waitForMessage(Interrupter, Limits))
      return std::nullopt;
    std::string Message = Parser->receive().value_or("");
    Parsed = decode<Report>(Message).value_or(Report()).Parsed;
    HasPaused = Parsed != 0;
    // With no word to pause at, the parse has run to its end.
    if (!HasPaused) {
      Parser.reset();
      return Text == FirstText ? resultIn(Message, Text) : std::nullopt;
    }
  }
  if (!canContinueWith(Text))
    return std::nullopt;
  Parser->send(Text);
  if (!Parser->waitForMessage(Interrupter))
    Parser->cancel();
  std::optional<std::string> Message = Parser->receive();
  if (!Message)
    Parser.reset();
  return resultIn(Message.value_or(""), Text);
}

} // namespace cutidy
