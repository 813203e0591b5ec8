#include "tool/project/UnitFactory.h"

#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {

/// The places that may be the toolkit with which the project is built.
static std::vector<std::string> toolkitHints(const CompileOptions &Extra,
                                             ArrayRef<CompileEntry> Listed) {
  SetVector<StringRef> Named, Searched;
  Named.insert(Extra.ToolkitHint);
  for (const CompileEntry &Entry : Listed) {
    Named.insert(Entry.Options.ToolkitHint);
    for (const Flag &Option : Entry.Options.Flags)
      if (Option.isIncludeFolder())
        Searched.insert(Option.Value);
  }
  Named.remove("");
  std::vector<std::string> Hints(Named.begin(), Named.end());
  for (StringRef Folder : Searched)
    if (isToolkitIncludeFolder(Folder))
      Hints.push_back(Folder.str());
  return Hints;
}

Expected<std::unique_ptr<UnitFactory>>
UnitFactory::create(const PlanRequest &Request, StringRef Root,
                    const Database &Commands) {
  CompileOptions Extra;
  if (Error Failure = addOptions(Request.ExtraFlags, absolutePath("."), Extra))
    return Failure;
  if (!Extra.MissingFiles.empty())
    return createStringError("the options file '" + Extra.MissingFiles.front() +
                             "' does not exist; check the path");

  std::vector<CompileEntry> Listed;
  for (const DatabaseEntry &Entry : Commands.Entries) {
    auto Options = readCommand(Entry.Command, Entry.Directory);
    if (!Options)
      return createStringError("in the command for '" + Entry.File +
                               "': " + toString(Options.takeError()));
    for (Flag &Option : Options->Flags)
      if (!isWithin(Option.Value, Commands.Moved.To))
        Option.Value = Commands.Moved.apply(Option.Value);
    if (Error Failure =
            addOptions(Request.ExtraFlags, absolutePath("."), *Options))
      return Failure;
    Listed.push_back({Entry.File, Entry.RealFile, Entry.Directory,
                      std::move(*Options), TranslationUnit::Origin::Database});
  }
  auto Cuda = findToolkit(Request.CudaPath, toolkitHints(Extra, Listed));
  if (!Cuda)
    return Cuda.takeError();
  return std::make_unique<UnitFactory>(Request, Root, std::move(*Cuda),
                                       std::move(Listed));
}

UnitFactory::UnitFactory(const PlanRequest &Request, StringRef Root,
                         Toolkit Cuda, std::vector<CompileEntry> Entries)
    : Request(Request), Commands(std::move(Cuda)),
      Graph(Root.str(), Commands.Cuda), Listed(std::move(Entries)) {
  auto Rank = [](const CompileEntry &Entry) {
    return std::pair(count(Entry.RealFile, '/'), StringRef(Entry.RealFile));
  };
  for (const CompileEntry &Entry : Listed) {
    bool IsCuda = languageOf(Entry.File, Entry.Options) == Language::Cuda;
    for (StringRef Folder = sys::path::parent_path(Entry.RealFile);
         isWithin(Folder, Root); Folder = sys::path::parent_path(Folder)) {
      const CompileEntry *&Closest = Neighbours[IsCuda][Folder];
      if (!Closest || Rank(Entry) < Rank(*Closest))
        Closest = &Entry;
    }
  }
}

const CompileEntry *UnitFactory::neighbourOf(StringRef File,
                                             bool IsCuda) const {
  for (StringRef Folder = sys::path::parent_path(File); !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    for (bool Side : {IsCuda, !IsCuda})
      if (const CompileEntry *Found = Neighbours[Side].lookup(Folder))
        return Found;
  return nullptr;
}

CompileEntry UnitFactory::inferEntry(StringRef File) {
  CompileEntry Result{File.str(), File.str(),
                      sys::path::parent_path(File).str()};
  CompileOptions &Options = Result.Options;
  bool IsHeader = kindOfFile(File) != FileKind::Source;
  bool IsCuda = IsHeader || languageOf(File, {}) == Language::Cuda;
  if (const CompileEntry *Neighbour = neighbourOf(File, IsCuda)) {
    Options = Neighbour->Options;
    Options.Source = Language::ByExtension;
    Options.IsCxxDriver = false;
    Result.Flags = TranslationUnit::Origin::Borrowed;
  } else {
    Options.WrittenFor = Compiler::Gcc;
    // create() has read the same flags.
    consumeError(addOptions(Request.ExtraFlags, absolutePath("."), Options));
  }

  Closure Whole = closureOf(Result);
  append_range(Options.Flags, Whole.GuessedFolders);
  if (Options.Source == Language::ByExtension &&
      (IsCuda || Whole.Has.NeedsCuda))
    Options.Source = Language::Cuda;
  // It relies on nvcc -x cu, or on a header that may well be missing.
  if (languageOf(File, Options) != Language::Cuda && Whole.Has.CallsRuntime &&
      !Whole.Has.IncludesRuntime)
    Options.Flags.push_back({"-include", "cuda_runtime.h"});
  if (Options.Standard.empty() && Whole.Has.NeedsCxx20)
    Options.Standard = "gnu++20";
  // Headers refuse to work without these, and nothing fails with them.
  if (Result.Flags == TranslationUnit::Origin::Guessed)
    Options.CudaMacros.insert(
        {"__CUDACC_EXTENDED_LAMBDA__", "__CUDACC_RELAXED_CONSTEXPR__"});
  return Result;
}

Closure UnitFactory::closureOf(const CompileEntry &Source) {
  return Graph.closureOf(Source.RealFile, Source.Options.Flags);
}

TranslationUnit UnitFactory::makeUnit(const CompileEntry &Source) {
  CompileOptions Options = Source.Options;
  // CMake keeps every include folder in an options file.
  if (!Options.MissingFiles.empty())
    append_range(Options.Flags, closureOf(Source).GuessedFolders);
  return {Source.RealFile, Source.Directory,
          Commands.commandFor(Source.File, Options), Source.Flags,
          Options.Unknown};
}

} // namespace cutidy
