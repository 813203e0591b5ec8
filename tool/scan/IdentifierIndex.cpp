#include "tool/scan/IdentifierIndex.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

using llvm::BitVector;
using llvm::StringRef;

namespace cutidy {

IdentifierIndex::IdentifierIndex(llvm::ArrayRef<const DependencyScan *> Units) {
  llvm::DenseMap<const ScannedFile *, unsigned> Numbers;
  for (auto [Index, Unit] : llvm::enumerate(Units)) {
    Incomplete.push_back(Unit->IsIncomplete);
    Pasters.push_back(Unit->PastesTokens);
    for (const auto &[File, IsCertain] : Unit->Files) {
      auto [Number, IsNew] = Numbers.try_emplace(File, Includers.size());
      if (IsNew) {
        Paths.push_back(File->Path);
        Includers.emplace_back();
        for (const IdentifierUse &Found : File->identifierUses())
          Entries.push_back({Found, Number->second});
      }
      Includers[Number->second].push_back(Index);
    }
  }
  llvm::sort(Entries, [](const Entry &A, const Entry &B) {
    return A.Found.Name < B.Found.Name;
  });
}

BitVector IdentifierIndex::mentioning(StringRef Name, bool IdentifierUse::*Role,
                                      llvm::ArrayRef<StringRef> Settled) const {
  BitVector Units(Incomplete.size());
  uint64_t Hash = llvm::xxh3_64bits(Name);
  for (auto Next = llvm::partition_point(
           Entries, [&](const Entry &E) { return E.Found.Name < Hash; });
       Next != Entries.end() && Next->Found.Name == Hash; ++Next)
    if ((!Role || Next->Found.*Role) &&
        !llvm::is_contained(Settled, Paths[Next->File]))
      for (unsigned Unit : Includers[Next->File])
        Units.set(Unit);
  return Units;
}

/// The units that have a `##`, and names or numbers that add up to \p Name.
BitVector IdentifierIndex::pasting(StringRef Name) const {
  // With no limit, single letters would make up any name.
  constexpr unsigned MaxPieces = 6;
  BitVector None(Pasters.size()), Whole = None;
  // By the length of a beginning of the name: the units that can make it.
  std::vector<BitVector> Made(Name.size() + 1, None);
  Made[0] = Pasters;
  for (unsigned Pieces = 1; Pieces <= MaxPieces; ++Pieces) {
    std::vector<BitVector> Longer(Name.size() + 1, None);
    for (size_t Begin = 0; Begin < Name.size(); ++Begin)
      for (size_t End = Begin + 1; End <= Name.size() && Made[Begin].any();
           ++End) {
        BitVector Able = mentioning(Name.slice(Begin, End), nullptr);
        Able &= Made[Begin];
        Longer[End] |= Able;
      }
    Made = std::move(Longer);
    if (Pieces > 1)
      Whole |= Made.back();
  }
  return Whole;
}

BitVector IdentifierIndex::mayAnswer(const CrossTUQuery &Asked,
                                     llvm::ArrayRef<StringRef> Settled) const {
  StringRef Name = Asked.Function.Name;
  if (!Asked.IsCalledByName || Name.empty())
    return BitVector(Incomplete.size(), true);
  BitVector Units = mentioning(Name,
                               Asked.About == CrossTUQuery::Callers
                                   ? &IdentifierUse::MayUse
                                   : &IdentifierUse::MayDefine,
                               Settled);
  Units |= Incomplete;
  Units |= pasting(Name);
  return Units;
}

} // namespace cutidy
