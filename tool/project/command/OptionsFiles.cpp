#include "tool/project/command/OptionsFiles.h"

#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cutidy {

std::vector<std::string> splitWords(StringRef Line) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *, 64> Words;
  cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

namespace {

constexpr unsigned MaxDepth = 16;
// These two limits apply to a whole command, since nested files can expand
// exponentially.
constexpr unsigned MaxFiles = 1000;
constexpr uint64_t MaxBytes = 16 * MiB;

struct OptionsFileExpander {
  StringRef Directory;
  std::vector<std::string> &Missing;
  std::vector<std::string> Result;
  unsigned FileCount = 0;
  uint64_t ByteCount = 0;

  Error expand(ArrayRef<std::string> Arguments, unsigned Depth) {
    for (size_t I = 0; I < Arguments.size(); ++I) {
      StringRef Argument = Arguments[I];
      auto [Name, Value] = Argument.split('=');
      SmallVector<StringRef, 1> Paths;
      if (Name == "--options-file" || Name == "-optf") {
        if (Name == Argument && I + 1 < Arguments.size())
          Value = Arguments[++I];
        SplitString(Value, Paths, ",");
      } else if (Argument.size() > 1 && Argument.starts_with("@")) {
        Paths.push_back(Argument.drop_front());
      } else {
        Result.push_back(Argument.str());
      }
      for (StringRef Path : Paths)
        if (Error Failure = read(absolutePath(Path, Directory), Depth + 1))
          return Failure;
    }
    return Error::success();
  }

  Error read(const std::string &Path, unsigned Depth) {
    if (Depth > MaxDepth)
      return createStringError("options files nest more than " +
                               Twine(MaxDepth) + " deep at '" + Path +
                               "'; does it name itself?");
    if (++FileCount > MaxFiles || ByteCount > MaxBytes)
      return createStringError(
          "the options files of one command exceed " + Twine(MaxFiles) +
          " files or " + Twine(MaxBytes / MiB) + " MiB at '" + Path + "'");
    if (!sys::fs::exists(Path)) {
      Missing.push_back(Path);
      return Error::success();
    }
    auto Text = readText(Path, MaxBytes);
    if (!Text)
      return Text.takeError();
    ByteCount += Text->size();
    return expand(splitWords(*Text), Depth);
  }
};

} // namespace

Expected<std::vector<std::string>>
expandOptionsFiles(ArrayRef<std::string> Arguments, StringRef Directory,
                   std::vector<std::string> &Missing) {
  OptionsFileExpander Expander{Directory, Missing};
  if (Error Failure = Expander.expand(Arguments, 0))
    return Failure;
  return std::move(Expander.Result);
}

} // namespace cutidy
