#include "tool/scan/LeadingIncludes.h"
#include "tool/scan/HeaderFinder.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace cutidy {

using llvm::StringRef;

namespace {

struct LeadingWalk {
  DependencyScanner &Scanner;
  llvm::function_ref<bool(StringRef)> IsPreloaded;
  HeaderFinder Finder;
  llvm::StringSet<> Seen;
  std::vector<LeadingInclude> Result;
  std::vector<IfCondition> Pending;

  void walk(const DirectiveTable &Table, StringRef Path, bool IsHeader) {
    const Directive *Guard = IsHeader ? Table.includeGuard() : nullptr;
    for (const Directive &Line : Table.all()) {
      if (Line.isPragmaOnce() ||
          (Guard && (&Line == Guard || &Line == Guard + 1)))
        continue;
      if (Line.CodeBefore > 0)
        return;
      // Many files are wholly under the switch for their feature.
      if (!IsHeader && Line.Kind == Directive::If)
        Pending.push_back(Line.condition());
      else if (Line.Name != "include" || Line.Operands.empty() ||
               !add(Line.firstOperand(), llvm::sys::path::parent_path(Path)))
        return;
    }
  }

  /// Returns false if the list can't go on past this include.
  bool add(StringRef Header, StringRef Folder) {
    FoundHeader Found = Finder.locate(Header, Folder);
    // The error for a missing header has to point at the real directive.
    if (Found.Kind == FoundHeader::Missing)
      return false;
    auto First = static_cast<unsigned>(Result.size());
    // A header is a system header only if the search finds it, so one that may
    // be is not named by its path.
    if (Found.Kind != FoundHeader::Project ||
        Finder.isInFolder(Found.Path, Flag::SystemFolder) ||
        Finder.isInFolder(Found.Path, Flag::AfterFolder)) {
      StringRef Name = Header.drop_front().drop_back();
      if (!IsPreloaded(Name) && Seen.insert(Name).second)
        Result.push_back({Name.str(), First, ("<" + Name + ">").str(), "",
                          std::exchange(Pending, {})});
      return true;
    }
    const ScannedFile *File = Scanner.fileAt(Found.Path);
    if (!File || !File->IsReadable || Found.Path.find('"') != std::string::npos)
      return false;
    if (!Seen.insert(File->Path).second)
      return File->directives().isReadOnce();
    walk(File->directives(), Found.Path, /*IsHeader=*/true);
    const Directive *Guard = File->directives().includeGuard();
    Result.push_back({File->Path, First, '"' + Found.Path + '"',
                      Guard ? std::next(Guard)->firstOperand().str() : "",
                      std::exchange(Pending, {})});
    return true;
  }
};

} // namespace

std::vector<LeadingInclude>
leadingIncludesOf(const ScanInput &Input, DependencyScanner &Scanner,
                  llvm::function_ref<bool(StringRef)> IsPreloaded) {
  LeadingWalk Walk{Scanner, IsPreloaded, HeaderFinder(Input, Scanner)};
  if (const ScannedFile *Main = Scanner.fileAt(Input.File)) {
    Walk.Seen.insert(Main->Path);
    Walk.walk(Main->directives(), Input.File, /*IsHeader=*/false);
  }
  return std::move(Walk.Result);
}

} // namespace cutidy
