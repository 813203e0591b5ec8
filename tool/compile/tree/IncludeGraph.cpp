#include "tool/compile/tree/IncludeGraph.h"

#include "tool/compile/Input.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <tuple>

using namespace llvm;

namespace cutidy {

const SourceOutline &IncludeGraph::outline(StringRef File) {
  auto [Known, IsNew] = Outlines.try_emplace(File);
  if (IsNew) {
    if (auto Text = readText(File, MaxSourceSize)) {
      Known->second = outlineOf(std::move(*Text));
    } else {
      // It may hold anything. Its analysis will say why it cannot be read.
      consumeError(Text.takeError());
      Known->second.Has.MentionsGpu = true;
    }
  }
  return Known->second;
}

const SourceListing &IncludeGraph::listing(StringRef Folder) {
  auto [Known, IsNew] = Listings.try_emplace(Folder);
  if (IsNew)
    Known->second = listSources(Folder);
  return Known->second;
}

StringRef IncludeGraph::fileAt(StringRef Folder, StringRef Name) {
  std::string Path =
      sys::path::is_absolute(Name) ? Name.str() : (Folder + "/" + Name).str();
  auto [Known, IsNew] = RealPaths.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    Known->second = realPath(Path);
  return Known->second;
}

StringRef IncludeGraph::nearestFolderWith(StringRef Name, StringRef Includer,
                                          StringRef Main) {
  if (!ByFileName) {
    ByFileName.emplace();
    for (const std::string &File : listing(Root).Files)
      (*ByFileName)[sys::path::filename(File)].push_back(File);
  }
  auto Candidates = ByFileName->find(sys::path::filename(Name));
  if (Candidates == ByFileName->end())
    return "";
  while (Name.consume_front("./")) {
  }
  StringRef Best;
  auto Rank = [&](StringRef Folder) {
    return std::tuple(commonFolder(Folder, Includer).size(),
                      commonFolder(Folder, Main).size(), -Folder.count('/'));
  };
  for (StringRef Folder : Candidates->second)
    if (Folder.consume_back(Name) && Folder.consume_back("/") &&
        (Best.empty() || Rank(Folder) > Rank(Best)))
      Best = Folder;
  return Best;
}

StringRef IncludeGraph::resolve(const Include &Directive, StringRef Includer,
                                StringRef Main, ArrayRef<Flag> Flags,
                                std::vector<Flag> &Guessed) {
  StringRef Name = Directive.Name;
  if (!Directive.IsAngled)
    if (StringRef File = fileAt(sys::path::parent_path(Includer), Name);
        !File.empty())
      return File;
  auto Search = [&](ArrayRef<Flag> Options) -> StringRef {
    for (const Flag &Option : Options)
      if (Option.isIncludeFolder() &&
          !(Directive.IsAngled && Option.Name == "-iquote"))
        if (StringRef File = fileAt(Option.Value, Name); !File.empty())
          return File;
    return "";
  };
  auto IsIn = [&](StringRef Folder) { return !fileAt(Folder, Name).empty(); };
  if (StringRef File = Search(Flags); !File.empty())
    return File;
  // A standard header has no extension, or is the C library's.
  if (any_of(Cuda.IncludeFolders, IsIn) || !sys::path::has_extension(Name) ||
      (Directive.IsAngled && IsIn("/usr/include")))
    return "";
  if (StringRef File = Search(Guessed); !File.empty())
    return File;

  StringRef Folder = nearestFolderWith(Name, Includer, Main);
  if (Folder.empty())
    return "";
  // Unlike -I, these cannot put a project's time.h before the system's.
  Guessed.push_back(
      {Directive.IsAngled ? "-idirafter" : "-iquote", Folder.str()});
  return fileAt(Folder, Name);
}

Closure IncludeGraph::closureOf(StringRef File, ArrayRef<Flag> Flags) {
  Closure Result;
  DenseSet<StringRef> Seen = {File};
  auto Follow = [&](StringRef Includer) {
    const SourceOutline &Outline = outline(Includer);
    Result.Has.add(Outline.Has);
    for (const Include &Directive : Outline.Includes) {
      StringRef Header =
          resolve(Directive, Includer, File, Flags, Result.GuessedFolders);
      bool IsInToolkit = any_of(Cuda.IncludeFolders, [&](StringRef Folder) {
        return isWithin(Header, Folder);
      });
      if (!Header.empty() && !IsInToolkit && Seen.insert(Header).second)
        Result.Included.push_back(Header);
    }
  };
  Follow(File);
  // The list grows while it is read.
  for (size_t Next = 0; Next < Result.Included.size();)
    Follow(Result.Included[Next++]);
  return Result;
}

} // namespace cutidy
