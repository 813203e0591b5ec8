#include "tool/scan/IncludeWalk.h"
#include "checks/platform/Platform.h"
#include "tool/scan/HeaderFinder.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Path.h"

namespace cutidy {

using llvm::StringRef;

namespace {

/// Describes how certain it is that the preprocessor reaches a line.
struct Reachability {
  /// Whether the enclosing conditions hold, as far as they can be evaluated.
  bool IsLikely = true;
  /// Whether there are no enclosing conditions at all.
  bool IsCertain = true;
};

class IncludeWalk {
public:
  IncludeWalk(const ScanInput &Input, DependencyScanner &Scanner,
              FolderGuesser *Guesser)
      : Input(Input), Scanner(Scanner), Guesser(Guesser),
        Finder(Input, Scanner, Guesser) {}

  DependencyScan run() {
    for (const Flag &Option : Input.Flags)
      if (Option.Kind == Flag::Define)
        Defined[Option.macroName()] = Option.macroValue();
      else if (Option.Kind == Flag::Undefine)
        Defined.erase(Option.macroName());
    for (const Flag &Option : Input.Flags)
      if (Option.isForcedFile())
        include("\"" + Option.Value + "\"", Input.Directory, {});
    enter(Input.File, {});
    Result.GuessedFlags = std::move(Finder.GuessedFlags);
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
          Finder.locate(Line.firstOperand(), Folder);

    struct Branch {
      bool IsLikely = false;
      /// Whether the #if is likely reached and all its conditions so far are
      /// false.
      bool IsUndecided = false;
    };
    llvm::SmallVector<Branch> Branches = {{Reach.IsLikely}};
    for (const Directive &Line : Table.all()) {
      bool IsLikely = Branches.back().IsLikely;
      if (Line.Kind == Directive::If)
        Branches.push_back({.IsUndecided = IsLikely});
      if (Line.Kind == Directive::If || Line.Kind == Directive::Else) {
        Truth Value = Branches.back().IsUndecided ? evaluate(Line.condition())
                                                  : Truth::Unknown;
        Branches.back() = {Value == Truth::True, Value == Truth::False};
      } else if (Line.Kind == Directive::EndIf && Branches.size() > 1) {
        Branches.pop_back();
      } else if (Line.Kind == Directive::Define && IsLikely) {
        Defined[Line.firstOperand()] =
            Defined.lookup_or(Line.Value, Line.Value);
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
      // Most tests of the toolkit's version ask for one that is new enough.
      if (Macro.starts_with(platform(Input.Gpu).Name) &&
          Macro.ends_with("_VERSION"))
        return MacroState::definedAs(INT32_MAX);
      auto Entry = Defined.find(Macro);
      return Entry == Defined.end()
                 ? MacroState::undefined()
                 : MacroState::definedAs(integerOf(Entry->second));
    });
  }

  FoundHeader include(StringRef Header, StringRef Folder, Reachability Reach) {
    FoundHeader Found = Finder.locate(Header, Folder);
    bool MayLeadToToolkit = Found.Kind == FoundHeader::Toolkit ||
                            Found.Kind == FoundHeader::Framework;
    Result.MayIncludeToolkit |= MayLeadToToolkit;
    Result.IncludesFramework |= Found.Kind == FoundHeader::Framework;
    if (MayLeadToToolkit || Found.Kind == FoundHeader::Standard) {
      if (Reach.IsLikely)
        Result.LibraryHeaders.emplace(Header.drop_front().drop_back());
    } else if (Found.Kind == FoundHeader::Project ||
               (Found.Kind == FoundHeader::Installed && !Guesser)) {
      enter(Found.Path,
            {Reach.IsLikely,
             Reach.IsCertain &&
                 !Finder.isInFolder(Found.Path, Flag::SystemFolder)});
    }
    return Found;
  }

  /// #include_next can reach any of the headers that have the name.
  void includeNext(StringRef Header) {
    StringRef Name = Header.drop_front().drop_back();
    for (const std::string &Folder : llvm::concat<const std::string>(
             Finder.Search.Quoted, Finder.Search.Angled))
      if (std::string Path = Finder.findIn(Folder, Name); !Path.empty())
        enter(Path, {false, false});
    Result.MayIncludeToolkit |=
        !Finder.findIn(Finder.Search.Toolkit, Name).empty();
  }

  struct Visit {
    /// The index in DependencyScan::Files.
    size_t Index = 0;
    bool IsLikely = false;
  };

  const ScanInput &Input;
  DependencyScanner &Scanner;
  FolderGuesser *Guesser;
  HeaderFinder Finder;
  DependencyScan Result;
  /// The macros that the likely branches have defined so far, each with its
  /// body if that is one token.
  llvm::DenseMap<StringRef, StringRef> Defined;
  llvm::DenseMap<const ScannedFile *, Visit> Visits;
  unsigned Depth = 0;
};

} // namespace

DependencyScan walkIncludes(const ScanInput &Input, DependencyScanner &Scanner,
                            FolderGuesser *Guesser) {
  return IncludeWalk(Input, Scanner, Guesser).run();
}

} // namespace cutidy
