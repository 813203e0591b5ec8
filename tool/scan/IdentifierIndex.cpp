#include "tool/scan/IdentifierIndex.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/xxhash.h"

using llvm::BitVector;
using llvm::StringRef;

namespace cutidy {

IdentifierIndex::IdentifierIndex(llvm::ArrayRef<const DependencyScan *> Units,
                                 CacheStore *Cache) {
  llvm::DenseMap<const ScannedFile *, unsigned> FileIndices;
  for (auto [Index, Unit] : llvm::enumerate(Units)) {
    IsIncomplete.push_back(Unit->IsIncomplete);
    for (const auto &[File, IsCertain] : Unit->Files) {
      auto [FileIndex, IsNew] = FileIndices.try_emplace(File, Includers.size());
      if (IsNew) {
        Paths.push_back(File->Path);
        Includers.emplace_back();
        for (const IdentifierUse &Use : File->identifierUses(Cache))
          Entries.push_back({Use, FileIndex->second});
        for (const std::string &Pattern : File->pastePatterns())
          Pastes[Pattern].Files.push_back(FileIndex->second);
      }
      Includers[FileIndex->second].push_back(Index);
    }
  }
  for (auto &Each : Pastes)
    Each.second.Names = llvm::cantFail(llvm::GlobPattern::create(Each.first()));
  llvm::sort(Entries, [](const Entry &A, const Entry &B) {
    return A.Use.Name < B.Use.Name;
  });
}

BitVector
IdentifierIndex::unitsMentioning(StringRef Name, bool IdentifierUse::*Role,
                                 llvm::ArrayRef<StringRef> IgnoredFiles) const {
  BitVector Units(IsIncomplete.size());
  llvm::SmallSetVector<uint64_t, 4> Hashes;
  Hashes.insert(llvm::xxh3_64bits(Name));
  for (size_t Next = 0; Next < Hashes.size(); ++Next) {
    uint64_t Hash = Hashes[Next];
    for (auto It = llvm::partition_point(
             Entries, [&](const Entry &E) { return E.Use.Name < Hash; });
         It != Entries.end() && It->Use.Name == Hash; ++It) {
      if (llvm::is_contained(IgnoredFiles, Paths[It->File]))
        continue;
      if (It->Use.EndsMacro && Role == &IdentifierUse::MayDefine)
        Hashes.insert(It->Use.EndsMacro);
      if (!Role || It->Use.*Role)
        for (unsigned Unit : Includers[It->File])
          Units.set(Unit);
    }
  }
  return Units;
}

/// Returns the units that could form \p Name by token pasting. They have a
/// `##` that fits it, and identifiers or numbers whose concatenation is \p
/// Name.
BitVector IdentifierIndex::unitsThatMayPaste(StringRef Name) const {
  // With no limit, single letters would make up any name.
  constexpr unsigned MaxPieces = 6;
  BitVector None(IsIncomplete.size()), Result = None;
  // Element N has the units that can form the first N characters of the name.
  std::vector<BitVector> CanFormPrefix(Name.size() + 1, None);
  for (const auto &[Names, Files] : llvm::make_second_range(Pastes))
    if (Names.match(Name))
      for (unsigned File : Files)
        for (unsigned Unit : Includers[File])
          CanFormPrefix[0].set(Unit);
  for (unsigned Pieces = 1; Pieces <= MaxPieces; ++Pieces) {
    std::vector<BitVector> Extended(Name.size() + 1, None);
    for (size_t Begin = 0; Begin < Name.size(); ++Begin)
      for (size_t End = Begin + 1;
           End <= Name.size() && CanFormPrefix[Begin].any(); ++End) {
        BitVector Units = unitsMentioning(Name.slice(Begin, End), nullptr);
        Units &= CanFormPrefix[Begin];
        Extended[End] |= Units;
      }
    CanFormPrefix = std::move(Extended);
    if (Pieces > 1)
      Result |= CanFormPrefix.back();
  }
  return Result;
}

BitVector
IdentifierIndex::mayAnswer(const CrossTUQuery &Query,
                           llvm::ArrayRef<StringRef> IgnoredFiles) const {
  StringRef Name = Query.Function.Name;
  if (!Query.IsCalledByName || Name.empty())
    return BitVector(IsIncomplete.size(), true);
  BitVector Units = unitsMentioning(Name,
                                    Query.About == CrossTUQuery::Callers
                                        ? &IdentifierUse::MayUse
                                        : &IdentifierUse::MayDefine,
                                    IgnoredFiles);
  if (Query.About == CrossTUQuery::Callers)
    Units &= unitsMentioning(Name, &IdentifierUse::MayDeclare);
  Units |= IsIncomplete;
  if (Query.MayBePasted)
    Units |= unitsThatMayPaste(Name);
  return Units;
}

} // namespace cutidy
