#include "tool/rewrite/PortableFixes.h"
#include "checks/platform/Frameworks.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cutidy {

/// Drops the candidates that bring one of the platform's own names into
/// \p File, since its build for another platform may lack that name.
static void dropOwnNames(FileFixes &File, const Platform &Gpu) {
  for (StringRef Name : {Gpu.GetLastError, Gpu.PeekLastError}) {
    auto Spells = [&](const Fix *Candidate) {
      return llvm::any_of(Candidate->Edits, [&](const Edit &Change) {
        return StringRef(Change.Text).contains(Name);
      });
    };
    if (!StringRef(File.Source.Text).contains(Name))
      File.dropCandidates(Spells,
                          "another vendor's build may lack " + Name.str());
  }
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
  for (const IncludingUnit *Unit : File.IncludedBy) {
    const Platform &Own = platform(Unit->UnitJob.Input->Command.Gpu);
    if (Unit->HasUnseenPort)
      dropOwnNames(File, Own);
    for (const Platform *Other : platforms())
      if (Unit->IsPort && Other != &Own)
        dropFrameworkChecks(File, *Other, *Unit);
  }
}

} // namespace cutidy
