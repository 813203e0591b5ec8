#include "tool/scan/IncludeGraph.h"

#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace cutidy {

static bool liesIn(StringRef Option, ArrayRef<Flag> Flags, StringRef File) {
  return any_of(Flags, [&](const Flag &Folder) {
    return Folder.Name == Option && isWithin(File, Folder.Value);
  });
}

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

ArrayRef<std::string> IncludeGraph::listedFoldersWith(StringRef Name) {
  if (!ByName) {
    ByName.emplace();
    for (const auto *Paths : {&listing(Root).Files, &listing(Root).Folders})
      for (const std::string &Path : *Paths)
        (*ByName)[sys::path::filename(Path)].push_back(
            sys::path::parent_path(Path));
  }
  auto [Known, IsNew] = FoldersWith.try_emplace(Name);
  if (IsNew) {
    // Going by the first part finds Eigen/Dense, which is listed as no source.
    for (StringRef Folder : ByName->lookup(Name.split('/').first))
      if (!fileAt(Folder, Name).empty())
        Known->second.push_back((Folder + "/").str());
    sort(Known->second);
  }
  return Known->second;
}

/// Those of the sorted \p Folders that share the longest path with \p File.
static ArrayRef<std::string> closestTo(StringRef File,
                                       ArrayRef<std::string> Folders) {
  for (StringRef Parent = sys::path::parent_path(File); Parent.size() > 1;
       Parent = sys::path::parent_path(Parent)) {
    std::string Prefix = (Parent + "/").str();
    const auto *First = lower_bound(Folders, Prefix);
    const auto *Last =
        std::partition_point(First, Folders.end(), [&](StringRef Folder) {
          return Folder.starts_with(Prefix);
        });
    if (First != Last)
      return {First, Last};
  }
  return Folders;
}

std::string IncludeGraph::nearestFolderWith(StringRef Name, StringRef Includer,
                                            StringRef Main) {
  while (Name.consume_front("./")) {
  }
  ArrayRef<std::string> Listed =
      closestTo(Main, closestTo(Includer, listedFoldersWith(Name)));
  if (!Listed.empty()) {
    StringRef Shallowest = *min_element(Listed, [](StringRef A, StringRef B) {
      return A.count('/') < B.count('/');
    });
    return Shallowest.drop_back().str();
  }

  // Generated headers are in no listing. And with nothing to mark the root, it
  // may be the src/ beside an include/.
  StringRef Top = sys::path::parent_path(Root);
  if (Top.size() <= 1)
    Top = Root;
  for (StringRef Folder = sys::path::parent_path(Includer);
       !Folder.empty() && isWithin(Folder, Top);
       Folder = sys::path::parent_path(Folder))
    for (StringRef Usual : {"", "/include", "/build", "/build/include"})
      if (std::string Guess = (Folder + Usual).str();
          !fileAt(Guess, Name).empty())
        return Guess;
  return "";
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
  if (any_of(Cuda.IncludeFolders, IsIn) ||
      Name.find_first_of("./") == StringRef::npos ||
      (Directive.IsAngled && IsIn("/usr/include")))
    return "";
  StringRef File = Search(Guessed);
  if (File.empty()) {
    std::string Folder = nearestFolderWith(Name, Includer, Main);
    if (Folder.empty())
      return "";
    // Unlike -I, these cannot put a project's time.h before the system's.
    Guessed.push_back({Directive.IsAngled ? "-idirafter" : "-iquote", Folder});
    File = fileAt(Folder, Name);
  }
  // What -idirafter finds would be a system header, and go unanalysed.
  Flag IsOurs{("--no-system-header-prefix=" + Name.split('/').first +
               (Name.contains('/') ? "/" : ""))
                  .str()};
  if (liesIn("-idirafter", Guessed, File) && !is_contained(Guessed, IsOurs))
    Guessed.push_back(IsOurs);
  return File;
}

Closure IncludeGraph::closureOf(StringRef File, ArrayRef<Flag> Flags) {
  Closure Result;
  DenseSet<StringRef> Seen = {File};
  // Conditional includes wait until all others have been followed.
  std::deque<std::pair<StringRef, bool>> Pending;
  auto Follow = [&](StringRef Includer, bool IsConditional) {
    const SourceOutline &Outline = outline(Includer);
    Result.Has.add(Outline.Has);
    for (const Include &Directive : Outline.Includes) {
      StringRef Header =
          resolve(Directive, Includer, File, Flags, Result.GuessedFolders);
      if (Header.empty() || Seen.contains(Header) ||
          any_of(Cuda.IncludeFolders,
                 [&](StringRef Folder) { return isWithin(Header, Folder); }))
        continue;
      if (IsConditional || Directive.IsConditional ||
          liesIn("-isystem", Flags, Header))
        Pending.emplace_back(Header, true);
      else
        Pending.emplace_front(Header, false);
    }
  };
  Follow(File, false);
  while (!Pending.empty()) {
    auto [Header, IsConditional] = Pending.front();
    Pending.pop_front();
    if (!Seen.insert(Header).second)
      continue;
    Result.Included.push_back(Header);
    if (IsConditional)
      Result.Conditional.insert(Header);
    Follow(Header, IsConditional);
  }
  return Result;
}

} // namespace cutidy
