// libFuzzer targets for the parsers of outside input. scripts/fuzz runs them,
// each in an empty folder and with its name in CUTIDY_PARSER.

#include "checks/analysis/errorchecks/CheckStatements.h"
#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "checks/fixes/IncludeInsertion.h"
#include "checks/model/UnitResult.h"
#include "checks/source/Edits.h"
#include "checks/source/SourceText.h"
#include "tool/baseline/Baseline.h"
#include "tool/baseline/Repository.h"
#include "tool/cli/CommandLine.h"
#include "tool/lsp/Framing.h"
#include "tool/project/CMakeBuild.h"
#include "tool/project/Database.h"
#include "tool/project/command/CompileCommand.h"
#include "tool/project/command/CompileOptions.h"
#include "tool/project/command/OptionsFiles.h"
#include "tool/project/config/ConfigFile.h"
#include "tool/project/config/IdleSettings.h"
#include "tool/rewrite/BriefHeader.h"
#include "tool/rewrite/Formatting.h"
#include "tool/rewrite/SourceLists.h"
#include "tool/scan/Chevrons.h"
#include "tool/scan/ScannedFile.h"
#include "tool/support/Codec.h"
#include "tool/support/Glob.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Process.h"
#include <algorithm>
#include <filesystem>
#include <fstream>

using llvm::StringRef;

namespace cutidy {
namespace {

void require(bool Holds, const char *Property) {
  if (Holds)
    return;
  llvm::errs() << "broken property: " << Property << '\n';
  std::abort();
}

std::string here() { return std::filesystem::current_path(); }

std::string save(StringRef Name, StringRef Text) {
  std::ofstream(Name.str(), std::ios::binary) << Text.str();
  return here() + "/" + Name.str();
}

/// So that a command names no file outside the working directory.
std::string withoutSlashes(StringRef Text) {
  std::string Local = Text.str();
  std::ranges::replace(Local, '/', '_');
  return Local;
}

void translate(llvm::ArrayRef<std::string> Command) {
  auto Options = llvm::expectedToOptional(readCommand(Command, here()));
  if (!Options)
    return;
  std::vector<std::string> Clang =
      makeCommand("a.cu", *Options, {here(), {here()}, 13}).arguments();
  require(Clang.back() == "a.cu", "the file is the last argument");
}

void fuzzCommand(StringRef Text) {
  std::vector<std::string> Command = splitWords(withoutSlashes(Text));
  if (!Command.empty())
    translate(Command);
}

/// Form feeds divide the input into the files a, b and c.
void fuzzOptionsFile(StringRef Text) {
  for (StringRef Name : {"a", "b", "c"}) {
    auto [First, Rest] = Text.split('\f');
    save(Name, withoutSlashes(First));
    Text = Rest;
  }
  translate({"nvcc", "--options-file", "a"});
}

void fuzzDatabase(StringRef Text) {
  save("a.cu", "");
  if (auto Loaded =
          llvm::expectedToOptional(loadDatabase(save("database.json", Text))))
    require(Loaded->Entries.empty() != Loaded->WhyEmpty.empty(),
            "a database has entries or says why it has none");
}

void fuzzConfiguration(StringRef Text) {
  llvm::Expected<ConfigFile> File = parseConfigFile(Text, "/p/.cutidy.yaml");
  if (!File) {
    require(llvm::toString(File.takeError()).starts_with("/p/.cutidy.yaml"),
            "an error names the file");
    return;
  }
  idleSettingsIn(File->Values, /*IsBelowRoot=*/true);
  for (const std::string &Glob : File->Values.Exclude)
    globCoversFile(Glob, "/p", "/p/third_party/a/b.cu");
  for (const std::string &Glob : File->Values.IgnoreCalls)
    globNamesFunction(Glob, "gpu::cudaFree");
}

void fuzzBaseline(StringRef Text) {
  auto Read = [](StringRef Contents) {
    return llvm::expectedToOptional(readBaseline(save("baseline", Contents)));
  };
  std::optional<Baseline> Accepted = Read(Text);
  if (!Accepted)
    return;
  std::string Printed;
  llvm::raw_string_ostream Out(Printed);
  printBaseline(*Accepted, Out);
  require(Read(Printed) == Accepted, "a baseline reads as it was written");
}

void fuzzCache(StringRef Bytes) {
  std::optional<UnitResult> Result = decode<UnitResult>(Bytes, "/p");
  if (!Result)
    return;
  std::string Written = encode(*Result, "/p");
  std::optional<UnitResult> Again = decode<UnitResult>(Written, "/p");
  require(Again && encode(*Again, "/p") == Written,
          "a result reads as it was written");
}

void fuzzGit(StringRef Output) {
  parseTree(Output);
  parseBatch(Output);
  std::string Batch = "0 blob " + std::to_string(Output.size()) + "\n" +
                      Output.str() + "\n0 missing\n";
  require(parseBatch(Batch) == std::vector{Output.str()},
          "a blob's text is never taken for a header");
}

/// Reads a source as the scanner and the fixer do, without a parse.
void fuzzSource(StringRef Text) {
  ScannedFile File("/p/a.cu", Text.str());
  File.identifierUses();
  for (const Directive &Line : File.directives().all())
    for (const IfCondition &Condition :
         File.directives().conditionsAt(Line.End))
      Condition.evaluate([](StringRef) { return MacroState::definedAs(1); });

  std::string Joined = Text.str();
  joinSpacedChevrons(Joined);
  require(Joined.size() == Text.size(), "joining chevrons keeps every offset");
  SourceText Source(Joined);
  for (const Lexeme &Token : Source.tokensIn({0, unsigned(Joined.size())}))
    require(Source.indentAt(Token.Begin).size() <= Joined.size() &&
                Token.End <= Joined.size(),
            "a token lies within its file");
}

/// Splits the body of a macro, whose tokens are the words of \p Text.
void fuzzMacro(StringRef Text) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words);
  splitAtCommas(Words);
  for (TokenSpellings Rest = Words; !Rest.empty();)
    require(!takeStatement(Rest).empty(), "a statement has a token");
}

void fuzzCMake(StringRef Text) {
  save("CMakeLists.txt", Text);
  std::string Root = here();
  sourceListOf(Root + "/a.h", Root);
  CMakeBuild Build(Root);
  Build.libraryOf(Root + "/src/a.cu");
  Build.buildsWithout(Root + "/src/a.cu", knownFrameworks().front());
}

/// Reads the statements around each name of a source, and plans edits there.
void fuzzEdits(StringRef Text) {
  std::string Terminated = Text.str();
  namesOfBriefHeader(Terminated);
  SourceText Source(Terminated);
  constexpr size_t MaxTokens = 50;
  auto Tokens = llvm::to_vector(Source.tokensIn({0, unsigned(Text.size())}));
  for (const Lexeme &Token : llvm::ArrayRef(Tokens).take_front(MaxTokens)) {
    if (Token.Kind != clang::tok::raw_identifier)
      continue;
    checkAround(Token, Source, "cudaSuccess");
    checkAfter(Token, Source);
    require(includeFor(Source, Token.Begin, "<check.h>").Offset <= Token.Begin,
            "an include comes before its use");
    std::string Aligned = applyEdits(
        Terminated, alignBackslashes(Source, {{Token.Begin, 0, "X"}}));
    std::string Plain = applyEdits(Terminated, Edit{Token.Begin, 0, "X"});
    llvm::erase(Aligned, ' ');
    llvm::erase(Plain, ' ');
    require(Aligned == Plain, "aligning changes only spaces");
  }
}

void fuzzArguments(StringRef Text) {
  std::vector<std::string> Words = splitWords(withoutSlashes(Text));
  auto Arguments = llvm::map_to_vector(
      Words, [](const std::string &Word) { return Word.c_str(); });
  if (llvm::Error Problem = parseCommandLine(Arguments).takeError())
    require(!llvm::toString(std::move(Problem)).empty(), "an error has a text");
}

void fuzzMessages(StringRef Text) {
  auto Read = [&](size_t ChunkSize) {
    std::vector<std::string> Messages;
    std::string Input;
    for (size_t Start = 0; Start < Text.size(); Start += ChunkSize) {
      Input += Text.substr(Start, ChunkSize);
      while (std::optional<std::string> Message =
                 lsp::takeMessage(Input, [] {}))
        Messages.push_back(*Message);
    }
    return Messages;
  };
  require(Read(7) == Read(Text.size()),
          "messages do not depend on how the bytes arrive");
}

using Target = void (*)(StringRef);

Target chosenTarget() {
  std::string Name = llvm::sys::Process::GetEnv("CUTIDY_PARSER").value_or("");
  Target Chosen = llvm::StringSwitch<Target>(Name)
                      .Case("arguments", fuzzArguments)
                      .Case("baseline", fuzzBaseline)
                      .Case("cache", fuzzCache)
                      .Case("cmake", fuzzCMake)
                      .Case("command", fuzzCommand)
                      .Case("configuration", fuzzConfiguration)
                      .Case("database", fuzzDatabase)
                      .Case("edits", fuzzEdits)
                      .Case("git", fuzzGit)
                      .Case("macro", fuzzMacro)
                      .Case("messages", fuzzMessages)
                      .Case("options-file", fuzzOptionsFile)
                      .Case("source", fuzzSource)
                      .Default(nullptr);
  require(Chosen != nullptr, "CUTIDY_PARSER names a parser");
  return Chosen;
}

} // namespace
} // namespace cutidy

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const cutidy::Target Run = cutidy::chosenTarget();
  Run(llvm::toStringRef(llvm::ArrayRef(Data, Size)));
  return 0;
}
