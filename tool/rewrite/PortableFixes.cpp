#include "tool/rewrite/PortableFixes.h"
#include "checks/platform/Frameworks.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using llvm::StringRef;

namespace cutidy {

/// Returns the offsets at which \p File names something of the runtime of
/// \p Gpu.
static std::vector<unsigned> runtimeNamesIn(const SourceText &File,
                                            const Platform &Gpu) {
  std::vector<unsigned> Offsets;
  for (const Lexeme &Tok : File.tokensIn({0, unsigned(File.Text.size())}))
    if (Tok.Kind == clang::tok::raw_identifier &&
        libraryByName(File.textOf(Tok)) == &Gpu.Runtime)
      Offsets.push_back(Tok.Begin);
  return Offsets;
}

/// Drops the candidates that write one of \p Gpu's own names for the last error
/// at an offset that \p IsAllowed rejects.
static void
dropOwnNames(FileFixes &File, const Platform &Gpu,
             llvm::function_ref<bool(StringRef, unsigned)> IsAllowed) {
  for (StringRef Name : {Gpu.GetLastError, Gpu.PeekLastError})
    File.dropCandidates(
        [&](const Fix *Candidate) {
          return llvm::any_of(Candidate->Edits, [&](const Edit &Change) {
            return StringRef(Change.Text).contains(Name) &&
                   !IsAllowed(Name, Change.Offset);
          });
        },
        "another vendor's build may lack " + Name.str());
}

/// A file that calls both runtimes may keep each under an #if. The name of one
/// is then only safe where another of its names is compiled too.
static void keepToOwnBranches(FileFixes &File, const Platform &Own,
                              const Platform &Other) {
  if (runtimeNamesIn(File.Source, Other).empty())
    return;
  const DirectiveTable &Directives = File.Source.directives();
  std::set<std::optional<unsigned>> Branches;
  for (unsigned Offset : runtimeNamesIn(File.Source, Own))
    Branches.insert(Directives.branchAt(Offset));
  dropOwnNames(File, Own, [&](StringRef, unsigned Offset) {
    std::optional<unsigned> Branch = Directives.branchAt(Offset);
    while (Branch && !Branches.contains(Branch))
      Branch = Directives.all()[*Branch].Outer;
    return Branches.contains(Branch);
  });
}

/// Drops the candidates that bring a framework's check for \p Gpu into \p File,
/// unless \p Port already includes such a header, and so has to be translated.
static void dropFrameworkChecks(FileFixes &File, const Platform &Gpu,
                                const IncludingUnit &Port) {
  auto IsForGpu = [&](StringRef Header) {
    return llvm::any_of(llvm::split(Header, '/'),
                        [&](StringRef Part) { return Gpu.isNamedIn(Part); });
  };
  for (unsigned Index : Port.Before->Frameworks)
    if (llvm::all_of(knownFrameworks()[Index].HeaderPrefixes, IsForGpu))
      return;
  File.dropCandidates(
      [&](const Fix *Candidate) {
        const FrameworkCheck *Row = findFrameworkCheck(Candidate->CheckName);
        return Row && Candidate->IsVouchedFor && !Candidate->Usage.InFile &&
               IsForGpu(Row->Header);
      },
      "another vendor's build lacks the framework's check");
}

void keepToPortableFixes(FileFixes &File) {
  llvm::SmallSetVector<const Platform *, 2> Analysed;
  for (const IncludingUnit *Unit : File.IncludedBy) {
    const Platform &Own = platform(Unit->UnitJob.Input->Command.Gpu);
    Analysed.insert(&Own);
    if (Unit->HasUnseenPort)
      dropOwnNames(File, Own, [&](StringRef Name, unsigned) {
        return File.Source.Text.contains(Name);
      });
    for (const Platform *Other : platforms())
      if (Unit->IsPort && Other != &Own)
        dropFrameworkChecks(File, *Other, *Unit);
  }
  for (const Platform *Own : Analysed)
    for (const Platform *Other : platforms())
      if (!Analysed.contains(Other))
        keepToOwnBranches(File, *Own, *Other);
}

} // namespace cutidy
