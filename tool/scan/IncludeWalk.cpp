#include "tool/scan/IncludeWalk.h"
#include "tool/scan/FolderGuesser.h"
#include "tool/scan/SearchPath.h"
#include "tool/scan/StandardHeaders.h"
#include "tool/support/Files.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

namespace cutidy {

using llvm::ArrayRef;
using llvm::StringRef;

namespace {

/// Describes how certain it is that the preprocessor reaches a line.
struct Reachability {
  /// Whether the enclosing conditions hold, as far as they can be evaluated.
  bool IsLikely = true;
  /// Whether there are no enclosing conditions at all.
  bool IsCertain = true;
};

/// The result of looking up an #include.
struct FoundHeader {
  enum { Missing, Project, Installed, Toolkit, Standard } Kind = Missing;
  /// This is set for the kinds Project and Installed.
  std::string Path;
};

class IncludeWalk {
public:
  IncludeWalk(const ScanInput &Input, DependencyScanner &Scanner,
              FolderGuesser *Guesser)
      : Input(Input), Scanner(Scanner), Guesser(Guesser),
        Search(Input.Flags, Input.ToolkitFolders) {}

  DependencyScan run() {
    for (const Flag &Option : Input.Flags)
      if (Option.Kind == Flag::Define)
        Defined.insert(Option.macroName());
    for (const Flag &Option : Input.Flags)
      if (Option.isForcedFile())
        include("\"" + Option.Value + "\"", Input.Directory, {});
    enter(Input.File, {});
    return std::move(Result);
  }

private:
  void enter(StringRef Path, Reachability Reach) {
    // Clang gives up at this depth too.
    constexpr unsigned MaxDepth = 200;
    const ScannedFile *File = Scanner.fileAt(Path);
    Result.IsIncomplete |= !File || !File->IsReadable || Depth == MaxDepth;
    if (!File || Depth == MaxDepth || !record(*File, Reach))
      return;
    ++Depth;
    walkDirectives(File->directives(), llvm::sys::path::parent_path(Path),
                   Reach);
    --Depth;
  }

  /// Returns whether the file has to be walked, because it is new or is now
  /// reached with more certainty than before.
  bool record(const ScannedFile &File, Reachability Reach) {
    auto [Entry, IsNew] = Visits.try_emplace(&File, Visit{Result.Files.size()});
    if (IsNew)
      Result.Files.push_back({&File});
    bool &IsLikely = Entry->second.IsLikely;
    bool &IsCertain = Result.Files[Entry->second.Index].IsCertain;
    bool IsMoreCertain =
        Reach.IsLikely > IsLikely || Reach.IsCertain > IsCertain;
    IsLikely |= Reach.IsLikely;
    IsCertain |= Reach.IsCertain;
    return IsNew || IsMoreCertain;
  }

  void walkDirectives(const DirectiveTable &Table, StringRef Folder,
                      Reachability Reach) {
    // Guess the folders for this file's own includes first, so that they
    // precede those that its headers need.
    if (Guesser)
      for (const Directive &Line : Table.all())
        if (Line.Kind == Directive::Include && !Line.Operands.empty())
          locate(Line.firstOperand(), Folder);

    struct Branch {
      bool IsLikely = false;
      /// Whether the #if is likely reached and all its conditions so far are
      /// false.
      bool IsUndecided = false;
    };
    llvm::SmallVector<Branch> Branches = {{Reach.IsLikely}};
    for (const Directive &Line : Table.all()) {
      bool IsLikely = Branches.back().IsLikely;
      Result.PastesTokens |= Line.PastesTokens;
      if (Line.Kind == Directive::If)
        Branches.push_back({.IsUndecided = IsLikely});
      if (Line.Kind == Directive::If || Line.Kind == Directive::Else) {
        Truth Value = Branches.back().IsUndecided ? evaluate(Line.condition())
                                                  : Truth::Unknown;
        Branches.back() = {Value == Truth::True, Value == Truth::False};
      } else if (Line.Kind == Directive::EndIf && Branches.size() > 1) {
        Branches.pop_back();
      } else if (Line.Kind == Directive::Define && IsLikely) {
        Defined.insert(Line.firstOperand());
      } else if (Line.Kind == Directive::Undefine && IsLikely) {
        Defined.erase(Line.firstOperand());
      } else if (Line.Kind == Directive::Include && Line.Operands.empty()) {
        Result.IsIncomplete = true;
      } else if (Line.Name == "include_next") {
        includeNext(Line.firstOperand());
      } else if (Line.Kind == Directive::Include) {
        FoundHeader Found = include(
            Line.firstOperand(), Folder,
            {IsLikely, Reach.IsCertain && !Table.isConditional(Line.Begin)});
        if (Guesser && (Found.Kind == FoundHeader::Project ||
                        Found.Kind == FoundHeader::Toolkit))
          Result.Included[&Line] =
              Found.Path.empty() ? nullptr : Scanner.fileAt(Found.Path);
      }
    }
  }

  Truth evaluate(const IfCondition &Condition) const {
    return Condition.evaluate([&](StringRef Macro) {
      return MacroState{truthOf(Defined.contains(Macro))};
    });
  }

  FoundHeader include(StringRef Header, StringRef Folder, Reachability Reach) {
    FoundHeader Found = locate(Header, Folder);
    Result.MayIncludeToolkit |= Found.Kind == FoundHeader::Toolkit;
    if (Found.Kind == FoundHeader::Toolkit ||
        Found.Kind == FoundHeader::Standard) {
      if (Reach.IsLikely)
        Result.LibraryHeaders.emplace(Header.drop_front().drop_back());
    } else if (Found.Kind == FoundHeader::Project ||
               (Found.Kind == FoundHeader::Installed && !Guesser)) {
      enter(Found.Path,
            {Reach.IsLikely, Reach.IsCertain && !isSystemHeader(Found.Path)});
    }
    return Found;
  }

  /// #include_next can reach any of the headers that have the name.
  void includeNext(StringRef Header) {
    StringRef Name = Header.drop_front().drop_back();
    for (const std::string &Folder :
         llvm::concat<const std::string>(Search.Quoted, Search.Angled))
      if (std::string Path = findIn(Folder, Name); !Path.empty())
        enter(Path, {false, false});
    Result.MayIncludeToolkit |= !findIn(Search.Toolkit, Name).empty();
  }

  bool isSystemHeader(StringRef Path) const {
    return llvm::any_of(Input.Flags, [&](const Flag &Option) {
      return Option.Kind == Flag::SystemFolder && isWithin(Path, Option.Value);
    });
  }

  /// Returns the path of the first file called \p Name in \p Folders, or "".
  std::string findIn(ArrayRef<std::string> Folders, StringRef Name) {
    for (const std::string &Folder : Folders)
      if (std::string Path = (Folder + "/" + Name).str(); Scanner.isFile(Path))
        return Path;
    return "";
  }

  /// \p Header has its quotes or brackets. \p Folder holds the includer.
  FoundHeader locate(StringRef Header, StringRef Folder) {
    static const std::string InstalledFolders[] = {"/usr/local/include",
                                                   "/usr/include"};
    StringRef Name = Header.drop_front().drop_back();
    bool IsQuoted = Header.starts_with("\"");
    std::string Path;
    auto IsIn = [&](ArrayRef<std::string> Folders) {
      return !(Path = findIn(Folders, Name)).empty();
    };
    auto IsGuessed = [&] {
      return !(Path = findInGuessedFolder(Name, IsQuoted, Folder)).empty();
    };

    if (Name.starts_with("/"))
      return {Scanner.isFile(Name) ? FoundHeader::Project
                                   : FoundHeader::Missing,
              Name.str()};
    if ((IsQuoted && (IsIn(Folder.str()) || IsIn(Search.Quoted))) ||
        IsIn(Search.Angled))
      return {FoundHeader::Project, Path};
    if (IsIn(Search.Toolkit))
      return {FoundHeader::Toolkit};
    if (IsQuoted && IsGuessed())
      return {FoundHeader::Project, Path};
    if (isStandardHeader(Name))
      return {FoundHeader::Standard};
    if (IsIn(InstalledFolders))
      return Name.contains('/') &&
                     isToolkitFolder(llvm::sys::path::parent_path(Path))
                 ? FoundHeader{FoundHeader::Toolkit}
                 : FoundHeader{FoundHeader::Installed, Path};
    if (IsIn(Search.After) || (!IsQuoted && IsGuessed()))
      return {FoundHeader::Project, Path};
    return {};
  }

  /// Returns the path of the header in a guessed folder, or "".
  std::string findInGuessedFolder(StringRef Name, bool IsQuoted,
                                  StringRef Folder) {
    // A name with no extension and no folder belongs to the C++ library.
    if (!Guesser || Name.find_first_of("./") == StringRef::npos)
      return "";
    std::string Path = findIn(GuessedAfter, Name);
    if (Path.empty()) {
      std::string Guess =
          Guesser->folderFor(Name, realPath(Folder), Input.File);
      if (Guess.empty())
        return "";
      // Unlike -I, -iquote and -idirafter cannot put a project's time.h before
      // the system's.
      Result.GuessedFlags.push_back(
          {IsQuoted ? Flag::QuoteFolder : Flag::AfterFolder, Guess});
      (IsQuoted ? Search.Quoted : GuessedAfter).push_back(Guess);
      Path = Guess + "/" + Name.str();
      if (IsQuoted)
        return Path;
    }
    // What -idirafter finds would be a system header, and go unanalysed.
    Flag PrefixFlag{
        Flag::UserHeaderPrefix,
        Name.take_front(std::min(Name.find('/'), Name.size()) + 1).str()};
    if (!llvm::is_contained(Result.GuessedFlags, PrefixFlag))
      Result.GuessedFlags.push_back(PrefixFlag);
    return Path;
  }

  struct Visit {
    /// The index in DependencyScan::Files.
    size_t Index = 0;
    bool IsLikely = false;
  };

  const ScanInput &Input;
  DependencyScanner &Scanner;
  FolderGuesser *Guesser;
  SearchPath Search;
  std::vector<std::string> GuessedAfter;
  DependencyScan Result;
  /// The macros that the likely branches have defined so far.
  llvm::DenseSet<StringRef> Defined;
  llvm::DenseMap<const ScannedFile *, Visit> Visits;
  unsigned Depth = 0;
};

} // namespace

DependencyScan walkIncludes(const ScanInput &Input, DependencyScanner &Scanner,
                            FolderGuesser *Guesser) {
  return IncludeWalk(Input, Scanner, Guesser).run();
}

} // namespace cutidy
