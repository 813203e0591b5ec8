#include "tool/project/Database.h"

#include "tool/project/command/CompileOptions.h"
#include "tool/project/command/OptionsFiles.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <optional>

using namespace llvm;

namespace cutidy {

constexpr StringLiteral DatabaseName = "compile_commands.json";
constexpr uint64_t MaxDatabaseSize = 1024 * MiB;

/// Reduces a line such as `cd sub && cc -c a.c && touch done` to the command
/// that names the entry's file. Returns the folder that `cd` has led to.
static std::string pickCompilerCommand(DatabaseEntry &Entry) {
  std::string Directory = Entry.Directory;
  auto IsSeparator = [](StringRef Word) { return Word == "&&" || Word == ";"; };
  auto NamesFile = [&](StringRef Word) {
    return sys::path::filename(Word) == sys::path::filename(Entry.File);
  };
  for (ArrayRef<std::string> Rest = Entry.Command; !Rest.empty();) {
    ArrayRef<std::string> Step = Rest.take_until(IsSeparator);
    if (any_of(Step, NamesFile)) {
      Entry.Command = Step.vec();
      return Directory;
    }
    if (Step.size() == 2 && Step[0] == "cd")
      Directory = absolutePath(Step[1], Directory);
    Rest = Rest.drop_front(std::min(Step.size() + 1, Rest.size()));
  }
  return Entry.Directory;
}

static Expected<DatabaseEntry> readEntry(const json::Value &Value) {
  const json::Object *Fields = Value.getAsObject();
  if (!Fields)
    return createStringError("is not an object");
  auto File = Fields->getString("file");
  auto Directory = Fields->getString("directory");
  if (!File || !Directory)
    return createStringError(Twine("has no \"") +
                             (File ? "directory" : "file") + "\"");
  DatabaseEntry Entry{File->str(), "", Directory->str()};
  if (const json::Array *Arguments = Fields->getArray("arguments")) {
    for (const json::Value &Argument : *Arguments) {
      if (!Argument.getAsString())
        return createStringError("has an argument that is not a string");
      Entry.Command.push_back(Argument.getAsString()->str());
    }
  } else if (auto Command = Fields->getString("command")) {
    Entry.Command = splitWords(*Command);
  }
  // `ninja -t compdb` gives an empty command for each phony target.
  if (Entry.Command.empty() && !Fields->getString("command"))
    return createStringError(R"(has no "command" or "arguments")");
  return Entry;
}

static Expected<std::vector<DatabaseEntry>> readEntries(StringRef Text) {
  auto Json = parseJson(Text);
  if (!Json)
    return Json.takeError();
  if (!Json->getAsArray())
    return createStringError("it is not a list of commands");
  std::vector<DatabaseEntry> Entries;
  for (const json::Value &Value : *Json->getAsArray()) {
    auto Entry = readEntry(Value);
    if (!Entry)
      return createStringError("entry " + Twine(Entries.size() + 1) + " " +
                               toString(Entry.takeError()));
    Entries.push_back(std::move(*Entry));
  }
  return Entries;
}

static bool isForWindows(const DatabaseEntry &Entry) {
  return !StringRef(Entry.Directory).starts_with("/") &&
         sys::path::is_absolute(Entry.Directory, sys::path::Style::windows);
}

/// Bear also records the steps that nvcc runs on its temporary files, and
/// CMake lists assembly and Fortran. Ninja lists every rule, even CMake
/// scripts.
static bool compilesASource(const DatabaseEntry &Entry) {
  auto IsCMake = [](StringRef Word) {
    return sys::path::filename(Word) == "cmake";
  };
  if (Entry.Command.empty() ||
      (any_of(Entry.Command, IsCMake) && is_contained(Entry.Command, "-P")))
    return false;
  for (const Platform *Gpu : platforms())
    if (!Gpu->Compiler.TemporaryPrefix.empty() &&
        sys::path::filename(Entry.File)
            .starts_with(Gpu->Compiler.TemporaryPrefix))
      return false;
  return kindOfFile(Entry.File) != FileKind::Other ||
         any_of(Entry.Command, platformOfLanguage);
}

std::string Relocation::apply(StringRef Text) const {
  // The path may be joined to an option, as in -I/path.
  size_t At = Text.find('/');
  if (From.empty() || At == StringRef::npos || !isWithin(Text.substr(At), From))
    return Text.str();
  return Text.str().replace(At, From.size(), To);
}

/// Looks for the longest suffix of the path \p File that names another file
/// below \p Folder or one of its parents.
static std::optional<Relocation> findRelocation(StringRef File,
                                                StringRef Folder) {
  for (size_t Cut = File.find('/', 1); Cut != StringRef::npos;
       Cut = File.find('/', Cut + 1))
    for (StringRef Base = Folder; Base.size() > 1;
         Base = sys::path::parent_path(Base))
      if (sys::fs::is_regular_file(Base + File.substr(Cut)) &&
          !sys::fs::equivalent(Base + File.substr(Cut), File))
        return Relocation{File.take_front(Cut).str(), Base.str()};
  return std::nullopt;
}

/// Relocates the entries if the database was written for another checkout. That
/// checkout may still exist, if this one is a copy of it.
static void moveToThisCheckout(Database &Loaded) {
  std::string DatabaseFolder =
      sys::path::parent_path(realPath(Loaded.Path)).str();
  // Many entries are sampled, since the first few may be generated files that
  // this checkout lacks.
  ArrayRef<DatabaseEntry> Sample = ArrayRef(Loaded.Entries).take_front(50);
  std::optional<Relocation> Checkout;
  for (const DatabaseEntry &Entry : Sample) {
    if (isWithin(realPath(Entry.Directory), DatabaseFolder) ||
        isWithin(realPath(Entry.File), DatabaseFolder))
      return;
    if (!Checkout)
      Checkout = findRelocation(Entry.File, DatabaseFolder);
  }
  if (!Checkout || isWithin(DatabaseFolder, realPath(Checkout->From)))
    return;
  size_t ExistingCount = count_if(Sample, [&](const DatabaseEntry &Entry) {
    return sys::fs::exists(Checkout->apply(Entry.File));
  });
  if (ExistingCount * 2 <= Sample.size())
    return;

  for (DatabaseEntry &Entry : Loaded.Entries) {
    Entry.File = Checkout->apply(Entry.File);
    Entry.Directory = Checkout->apply(Entry.Directory);
    for (std::string &Argument : Entry.Command)
      Argument = Checkout->apply(Argument);
  }
  Loaded.Moved = *Checkout;
  Loaded.Remarks.push_back(
      formatv("the database was written for {0}; its paths were moved to {1}",
              Checkout->From, Checkout->To));
}

static void dropStaleEntries(Database &Loaded) {
  auto IsStale = [](const DatabaseEntry &Entry) {
    return !sys::fs::exists(Entry.File);
  };
  auto First = find_if(Loaded.Entries, IsStale);
  if (First == Loaded.Entries.end())
    return;
  std::string Example = First->File;
  size_t Before = Loaded.Entries.size();
  erase_if(Loaded.Entries, IsStale);
  size_t StaleCount = Before - Loaded.Entries.size();
  if (Loaded.Entries.empty())
    Loaded.WhyEmpty = "names only files that do not exist, such as " + Example +
                      "; if it was written for another checkout, generate it "
                      "again in this one";
  else
    Loaded.Remarks.push_back(
        StaleCount == 1
            ? "1 stale database entry was skipped: " + Example +
                  " does not exist"
            : formatv("{0} stale database entries were skipped: their "
                      "files do not exist, such as {1}",
                      StaleCount, Example)
                  .str());
}

Expected<Database> loadDatabase(StringRef Path) {
  std::string File = Path.str();
  if (sys::fs::is_directory(Path))
    File = (Path.rtrim('/') + "/" + DatabaseName).str();
  if (!sys::fs::exists(File))
    return createStringError(
        "no compile database at '" + File +
        "': configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or leave out "
        "-p");
  auto Text = readText(File, MaxDatabaseSize);
  if (!Text)
    return Text.takeError();
  auto Entries = readEntries(*Text);
  if (!Entries)
    return createStringError("malformed compile database '" + File +
                             "': " + toString(Entries.takeError()) +
                             "; generate it again");

  Database Loaded{absolutePath(File)};
  if (auto Entry = find_if(*Entries, isForWindows); Entry != Entries->end()) {
    Loaded.WhyEmpty = "was written for Windows (" + Entry->Directory +
                      "); generate it again on this machine";
    return Loaded;
  }
  for (DatabaseEntry &Entry : *Entries) {
    Entry.Directory =
        absolutePath(Entry.Directory, sys::path::parent_path(Loaded.Path));
    Entry.File = absolutePath(Entry.File, Entry.Directory);
    Entry.Directory = pickCompilerCommand(Entry);
    if (compilesASource(Entry))
      Loaded.Entries.push_back(std::move(Entry));
  }
  if (Loaded.Entries.empty())
    Loaded.WhyEmpty = "lists no C, C++ or " + defaultPlatform().Name.str() +
                      " file; generate it again";
  moveToThisCheckout(Loaded);
  dropStaleEntries(Loaded);
  for (DatabaseEntry &Entry : Loaded.Entries)
    Entry.RealFile = realPath(Entry.File);
  return Loaded;
}

static std::vector<std::string> subfolders(StringRef Folder) {
  std::vector<std::string> Found;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (Entry->type() != sys::fs::file_type::regular_file)
      Found.push_back(Entry->path());
  sort(Found);
  return Found;
}

std::string findDatabase(StringRef Folder) {
  std::vector<std::string> Candidates = {Folder.str(),
                                         (Folder + "/build").str()};
  for (const std::string &Child : subfolders(Folder))
    if (StringRef Name = sys::path::filename(Child);
        isBuildFolderName(Name) || Name == "out")
      Candidates.push_back(Child);
  // CMake presets put one folder for each configuration in these.
  append_range(Candidates, subfolders((Folder + "/build").str()));
  append_range(Candidates, subfolders((Folder + "/out/build").str()));
  for (const std::string &Candidate : Candidates) {
    // The shell leaves an empty file while `cutidy compdb` is writing to it.
    std::string Path = (Candidate + "/" + DatabaseName).str();
    if (uint64_t Size = 0; !sys::fs::file_size(Path, Size) && Size)
      return Path;
  }
  return "";
}

} // namespace cutidy
