#include "tool/cli/ClangDatabase.h"

#include "tool/frontend/BuiltinHeaders.h"
#include "tool/project/command/CompileOptions.h"
#include "tool/support/AtomicWrite.h"
#include "tool/support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cutidy {

/// The headers do not go into the cache folder, since the database must still
/// work after the cache is cleared.
static std::string dataFolder() {
  if (auto Data = sys::Process::GetEnv("XDG_DATA_HOME"); Data && !Data->empty())
    return *Data + "/cutidy";
  SmallString<128> Home;
  sys::path::home_directory(Home);
  return (Home + "/.local/share/cutidy").str();
}

/// Saves the built-in headers and returns their folder. Its name has a hash of
/// their text, so that a database from another version of cutidy keeps its own
/// headers.
static Expected<std::string> saveHeaders(StringRef Parent) {
  std::string All;
  for (const auto &[Name, Text] : builtinHeaders())
    All.append(Name).append(Text);
  std::string Folder = absolutePath(Parent + "/" + SavedHeadersPrefix +
                                    utohexstr(xxh3_64bits(All), true));
  for (const auto &[Name, Text] : builtinHeaders()) {
    std::string Path = (Twine(Folder) + "/" + Name).str();
    if (Name.starts_with("analysis/") || Name.starts_with("removed/") ||
        sys::fs::exists(Path))
      continue;
    std::error_code Failure =
        sys::fs::create_directories(sys::path::parent_path(Path));
    if (!Failure)
      Failure = writeFileAtomically(Path, {Text});
    if (Failure)
      return createStringError("cannot write '" + Path +
                               "': " + Failure.message() +
                               "; name another folder with --cache-dir");
  }
  return Folder;
}

Error printClangDatabase(const Plan &RunPlan, StringRef Folder,
                         raw_ostream &Out) {
  Expected<std::string> Headers =
      saveHeaders(Folder.empty() ? dataFolder() : Folder.str());
  if (!Headers)
    return Headers.takeError();
  json::Array Entries;
  for (const UnitList *List : {&RunPlan.Units, &RunPlan.OtherUnits})
    for (const TranslationUnit &Input : *List) {
      json::Array Arguments;
      for (StringRef Argument : Input.Command.arguments()) {
        if (!json::isUTF8(Argument))
          return createStringError("JSON cannot hold '" + Argument +
                                   "', which is not UTF-8; rename it");
        Arguments.push_back(Argument.consume_front(BuiltinFolder)
                                ? *Headers + Argument.str()
                                : Argument.str());
      }
      // Clang's tools fail if the directory does not exist, and the build
      // folder may be gone.
      StringRef File = Input.Command.File;
      Entries.push_back(
          json::Object{{"directory", sys::path::parent_path(File)},
                       {"file", File},
                       {"arguments", std::move(Arguments)}});
    }
  json::OStream(Out, /*IndentSize=*/2).value(std::move(Entries));
  Out << '\n';
  return Error::success();
}

} // namespace cutidy
