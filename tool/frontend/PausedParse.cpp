#include "tool/frontend/PausedParse.h"
#include "tool/frontend/shortcuts/BodySkipper.h"
#include "tool/scan/Chevrons.h"
#include "tool/support/Codec.h"
#include "tool/support/WorkerProcess.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <unistd.h>

using namespace clang;

namespace cutidy {
namespace {

/// Clang fixes a file's size when it opens it, so the text is padded with this
/// many spaces, into which edits can grow.
constexpr size_t PaddingSize = size_t{32} * 1024;

std::string padded(StringRef Text, size_t Size) {
  std::string Padded = (Text + "\n").str();
  Padded.resize(Size, ' ');
  return Padded;
}

/// A message from the parser. The first says where it has paused, and each
/// later one has the result for one text.
struct ParserMessage {
  size_t ParsedSize = 0;
  std::optional<UnitResult> Result;
};

/// Implements the child process of a PausedParse.
class PausingParser : public ParseHooks {
public:
  PausingParser(std::unique_ptr<Subprocess> Parent,
                const TranslationUnit &Input, const AnalysisOptions &Options,
                StringRef Edited, const ResourceLimits &Limits)
      : Parent(std::move(Parent)), Input(Input), Options(Options),
        Edited(Edited), Limits(Limits) {}

  [[noreturn]] void run(Overlay Unsaved) {
    std::string &Text = Unsaved[Edited];
    Text = padded(Text, Text.size() + PaddingSize);
    ParserMessage Reply;
    if (llvm::Error Problem =
            parseUnit(Input, Options, Unsaved, this).moveInto(Reply.Result))
      llvm::consumeError(std::move(Problem));
    Parent->send(encode(Reply));
    _exit(0);
  }

private:
  void configure(CompilerInvocation &Invocation) override {
    Invocation.getFrontendOpts().DisableFree = true;
    Invocation.getFrontendOpts().SkipFunctionBodies = true;
  }

  std::unique_ptr<ASTConsumer> createConsumer(CompilerInstance &Compiler,
                                              TolerantParse &Parse) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    OptionalFileEntryRef File = PP.getFileManager().getOptionalFileRef(Edited);
    Parse.addTokenListener([this, &PP, File](const Token &Tok) {
      if (!HasPaused && File && canPauseAfter(PP, Tok, *File))
        pauseAfter(PP.getSourceManager(), Tok);
    });
    Context.emplace(Compiler.getASTContext(), PP, Options, Parse.record(),
                    Parse.platform());
    // Whether device code matters is known only at the end of each text.
    auto Skipper =
        std::make_unique<BodySkipper>(*Context, BodySkipper::Nothing);
    Skipper->watchForEndOfInput(Parse);
    return Skipper;
  }

  /// Whether \p Tok is an identifier or keyword of \p File that is no macro
  /// and is followed by whitespace. There the lexer has not looked further
  /// ahead.
  static bool canPauseAfter(Preprocessor &PP, const Token &Tok,
                            FileEntryRef File) {
    PreprocessorLexer *Current = PP.getCurrentLexer();
    if (!Current || Tok.isAnnotation() || !Tok.getIdentifierInfo() ||
        !Tok.getLocation().isFileID() || Current->getFileEntry() != File ||
        Tok.getIdentifierInfo()->hasMacroDefinition())
      return false;
    const char *End = PP.getSourceManager().getCharacterData(Tok.getEndLoc());
    return static_cast<Lexer *>(Current)->getBufferLocation() == End &&
           isWhitespace(*End);
  }

  /// Serves requests until the parent is gone. It forks for each, and returns
  /// only in the forked copy, which then finishes the parse.
  void pauseAfter(SourceManager &SM, const Token &Last) {
    HasPaused = true;
    auto [File, Offset] = SM.getDecomposedLoc(Last.getEndLoc());
    Parent->send(encode(ParserMessage{.ParsedSize = Offset + size_t{1}}));
    while (std::optional<std::string> Text = Parent->receiveRequest()) {
      std::unique_ptr<Subprocess> Copy;
      if (llvm::errorToBool(Subprocess::fork().moveInto(Copy)))
        break;
      if (Copy->inChild()) {
        Parent = std::move(Copy);
        return replaceText(SM, File, std::move(*Text));
      }
      std::optional<std::string> Answer;
      if (Copy->waitForMessage(*Parent, Limits))
        Answer = Copy->receive();
      Parent->send(Answer.value_or(encode(ParserMessage())));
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

  std::unique_ptr<Subprocess> Parent;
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
    : Edited(Edited), Limits(Limits), InitialText(Unsaved.at(Edited)),
      InMemory(llvm::from_range, Unsaved.keys()),
      ParsedSize(Lexer::ComputePreamble(InitialText, LangOptions()).Size) {
  if (llvm::errorToBool(Subprocess::fork().moveInto(Parser)) ||
      !Parser->inChild())
    return;
  runAsWorker(/*Parent=*/nullptr, [&]() -> llvm::Expected<std::string> {
    PausingParser(std::move(Parser), Input, Options, Edited, Limits)
        .run(Unsaved);
  });
}

bool PausedParse::canContinueWith(StringRef Text) const {
  return Parser && Text.size() < InitialText.size() + PaddingSize &&
         Text.size() >= ParsedSize &&
         Text.starts_with(StringRef(InitialText).take_front(ParsedSize));
}

bool PausedParse::seesAllFiles(const Overlay &Unsaved) const {
  return llvm::all_of(Unsaved.keys(), [&](StringRef Path) {
    return InMemory.contains(Path) || llvm::sys::fs::exists(Path);
  });
}

std::optional<UnitResult> PausedParse::decodeResult(StringRef Message,
                                                    StringRef Text) const {
  std::optional<UnitResult> Result =
      decode<ParserMessage>(Message).value_or(ParserMessage()).Result;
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
    ParsedSize =
        decode<ParserMessage>(Message).value_or(ParserMessage()).ParsedSize;
    HasPaused = ParsedSize != 0;
    // With no word to pause at, the parse has run to its end.
    if (!HasPaused) {
      Parser.reset();
      return Text == InitialText ? decodeResult(Message, Text) : std::nullopt;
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
  return decodeResult(Message.value_or(""), Text);
}

} // namespace cutidy
