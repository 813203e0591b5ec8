#include "tool/project/UnitFactory.h"

#include "tool/project/ChoosePlatform.h"
#include "tool/project/FindToolkit.h"
#include "tool/scan/SearchPath.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {

CompileEntry withMacros(CompileEntry Entry, const MacroChoice &Choice) {
  for (const auto &[Macro, IsDefined] : Choice)
    Entry.Options.Flags.push_back(
        {IsDefined ? Flag::Define : Flag::Undefine, Macro});
  return Entry;
}

/// Returns the paths that may lead to the toolkit that the project is built
/// with.
static std::vector<std::string>
toolkitHints(const CompileOptions &Extra,
             ArrayRef<CompileEntry> DatabaseEntries) {
  SetVector<StringRef> Named, Searched;
  Named.insert(Extra.ToolkitHint);
  for (const CompileEntry &Entry : DatabaseEntries) {
    Named.insert(Entry.Options.ToolkitHint);
    for (const Flag &Option : Entry.Options.Flags)
      if (Option.isIncludeFolder())
        Searched.insert(Option.Value);
  }
  Named.remove("");
  std::vector<std::string> Hints(Named.begin(), Named.end());
  for (StringRef Folder : Searched)
    if (isToolkitFolder(Folder))
      Hints.push_back(Folder.str());
  return Hints;
}

Expected<std::unique_ptr<UnitFactory>>
UnitFactory::create(const PlanRequest &Request, StringRef Root,
                    const Database &Commands, DependencyScanner &Scanner) {
  CompileOptions Extra;
  if (Error Failure = addOptions(Request.ExtraFlags, absolutePath("."), Extra))
    return Failure;
  for (const std::vector<std::string> &Flags : Request.Configurations)
    if (Error Failure = addOptions(Flags, absolutePath("."), Extra))
      return Failure;
  if (!Extra.MissingFiles.empty())
    return createStringError("the options file '" + Extra.MissingFiles.front() +
                             "' does not exist; check the path");

  std::vector<CompileEntry> DatabaseEntries;
  for (const DatabaseEntry &Entry : Commands.Entries) {
    auto Options = readCommand(Entry.Command, Entry.Directory);
    if (!Options)
      return createStringError("in the command for '" + Entry.File +
                               "': " + toString(Options.takeError()));
    // Bazel and others hand such a file to a wrapper as C++, and the wrapper
    // then picks the vendor's compiler.
    if (Options->WrittenFor != CompilerKind::Vendor &&
        languageOf(Entry.File, {}) == Language::Gpu)
      Options->Source = Language::Gpu;
    if (const Platform *Gpu = platformOfExtension(Entry.File))
      Options->select(*Gpu);
    for (Flag &Option : Options->Flags)
      if (Option.hasPath() && !isWithin(Option.Value, Commands.Moved.To))
        Option.Value = Commands.Moved.apply(Option.Value);
    if (Error Failure =
            addOptions(Request.ExtraFlags, absolutePath("."), *Options))
      return Failure;
    DatabaseEntries.push_back({Entry.File, Entry.RealFile, Entry.Directory,
                               std::move(*Options), CommandOrigin::Database});
  }
  std::vector<Toolkit> Toolkits;
  std::vector<std::string> Hints = toolkitHints(Extra, DatabaseEntries);
  for (const Platform *Gpu : platforms())
    if (Error Failure = findToolkit(*Gpu, Request.ToolkitPath, Hints)
                            .moveInto(Toolkits.emplace_back()))
      return Failure;
  return std::make_unique<UnitFactory>(Request, Root, std::move(Toolkits),
                                       std::move(DatabaseEntries), Scanner);
}

UnitFactory::UnitFactory(const PlanRequest &Request, StringRef Root,
                         std::vector<Toolkit> Toolkits,
                         std::vector<CompileEntry> Entries,
                         DependencyScanner &Scanner)
    : Scanner(Scanner), Request(Request), Toolkits(std::move(Toolkits)),
      Guesser(Root.str(), Scanner), Frameworks(Root),
      DatabaseEntries(std::move(Entries)) {
  auto Rank = [](const CompileEntry &Entry) {
    return std::pair(count(Entry.RealFile, '/'), StringRef(Entry.RealFile));
  };
  for (const CompileEntry &Entry : DatabaseEntries) {
    for (StringRef Folder = sys::path::parent_path(Entry.RealFile);
         isWithin(Folder, Root); Folder = sys::path::parent_path(Folder)) {
      const CompileEntry *&Closest = Neighbours[Entry.isGpuLanguage()][Folder];
      if (!Closest || Rank(Entry) < Rank(*Closest))
        Closest = &Entry;
    }
  }
}

const CompileEntry *UnitFactory::neighbourOf(StringRef File,
                                             bool IsGpuLanguage) const {
  for (StringRef Folder = sys::path::parent_path(File); !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    for (bool IsGpu : {IsGpuLanguage, !IsGpuLanguage})
      if (const CompileEntry *Found = Neighbours[IsGpu].lookup(Folder))
        return Found;
  return nullptr;
}

CompileEntry UnitFactory::inferEntry(StringRef File) {
  CompileEntry Result{File.str(), File.str(),
                      sys::path::parent_path(File).str()};
  CompileOptions &Options = Result.Options;
  bool IsHeader = kindOfFile(File) != FileKind::Source;
  bool IsGpuLanguage = IsHeader || Result.isGpuLanguage();
  if (const CompileEntry *Neighbour = neighbourOf(File, IsGpuLanguage)) {
    Options = Neighbour->Options;
    Options.Source = Language::ByExtension;
    Options.IsCxxDriver = Options.CompilesCxxAsGpu = false;
    Result.Origin = CommandOrigin::Borrowed;
  } else {
    Options.WrittenFor = CompilerKind::Gcc;
    // create() has already reported any error in these flags.
    consumeError(addOptions(Request.ExtraFlags, absolutePath("."), Options));
  }

  DependencyScan Scan = scan(Result);
  FileTraits Traits = Scan.traits();
  Result.MayHaveGpuCode = Traits.HasSites || Scan.MayIncludeToolkit;
  append_range(Options.Flags, Scan.GuessedFlags);
  if (Options.Source == Language::ByExtension &&
      (IsGpuLanguage || Traits.NeedsGpuLanguage))
    Options.Source = Language::Gpu;
  Options.Gpu = choosePlatform(Result, Traits, *this);
  Result.LacksRuntimeHeader =
      (Traits.CallsRuntime || Traits.NeedsGpuLanguage) &&
      !Traits.IncludesRuntime;
  // A framework's headers are not scanned, and the latest ones need C++20.
  if (Options.Standard.empty() && (Traits.NeedsCxx20 || Scan.IncludesFramework))
    Options.Standard = "gnu++20";
  if (Result.Origin == CommandOrigin::Guessed)
    for (StringRef Macro : platform(Options.Gpu).Compiler.PermissiveMacros)
      Options.Device.setMacro(Macro);
  return Result;
}

CompileCommand UnitFactory::commandFor(const CompileEntry &Source) {
  PlatformId Gpu = Source.Options.Gpu;
  CompileCommand Command =
      makeCommand(Source.File, Source.Options, Toolkits[to_underlying(Gpu)]);
  Frameworks.mark(Command);
  if (Source.LacksRuntimeHeader && !Command.hasPrelude())
    Command.Flags.push_back(
        {Flag::ForcedInclude, platform(Gpu).RuntimeHeader.str()});
  return Command;
}

DependencyScan UnitFactory::scan(const CompileEntry &Source) {
  return Scanner.scanWithGuesses(commandFor(Source).scanInput(Source.Directory),
                                 Guesser);
}

std::optional<GuardedCode>
UnitFactory::guardedCodeOf(const CompileEntry &Source) {
  const ScannedFile *Main = Scanner.fileAt(Source.File);
  if (!Main)
    return std::nullopt;
  return GuardedCode(scan(Source),
                     commandFor(Source).scanInput(Source.Directory), *Main);
}

TranslationUnit UnitFactory::makeUnit(const CompileEntry &Source) {
  CompileEntry Completed = Source;
  CompileOptions &Options = Completed.Options;
  // CMake puts all include folders in an options file. If that is missing, they
  // have to be guessed.
  if (!Options.MissingFiles.empty())
    append_range(Options.Flags, scan(Source).GuessedFlags);
  CompileCommand Command = commandFor(Completed);
  std::vector<std::string> Doubts = Guesser.doubtsAbout(Command.File);
  return {.File = Source.RealFile,
          .Directory = Source.Directory,
          .Command = std::move(Command),
          .Origin = Source.Origin,
          .UnknownOptions = Options.Unknown,
          .OnlyReportIn = Source.OnlyReportIn,
          .ConditionalIncludes = Source.ConditionalIncludes,
          .GuessedMacros = Source.GuessedMacros,
          .DoubtfulFolders = std::move(Doubts)};
}

} // namespace cutidy
