#include "tool/engine/ResultCache.h"
#include "tool/support/Codec.h"

namespace cutidy {

/// The suffix of the key for a result that depends on unsaved text. It keeps
/// that result from replacing the one for the text on disk.
constexpr llvm::StringLiteral UnsavedSlot = " unsaved";

static std::string dependenciesKey(uint64_t Id) {
  return "dependencies " + std::to_string(Id);
}

// The key has the main file's hash, so that each branch of a repository keeps
// its own entries. The included files are not known before the parse, so the
// entry lists them and get() checks them.
std::string ResultCache::keyOf(const TranslationUnit &Input,
                               const AnalysisOptions &Options) {
  Encoder Key(Root);
  Key.write(Input.File);
  Key.write(Input.Directory);
  Key.write(Input.Command);
  Key.write(Input.OnlyReportIn);
  Key.write(Options);
  Key.write(Checker.hashOf(Input.File));
  return "unit " + Key.Bytes;
}

bool ResultCache::isHeaderUpToDate(uint64_t DependenciesId) {
  auto [Known, IsNew] = IsHeaderUpToDate.try_emplace(DependenciesId);
  if (IsNew)
    if (std::optional<Blob> Entry = Store.get(dependenciesKey(DependenciesId)))
      if (auto Dependencies = decode<FileDependencies>(Entry->Bytes, Root))
        Known->second = Checker.isUpToDate(*Dependencies);
  return Known->second;
}

std::optional<UnitResult> ResultCache::get(const TranslationUnit &Input,
                                           const AnalysisOptions &Options) {
  std::string Key = keyOf(Input, Options);
  for (const std::string &Slot : {Key, (Key + UnsavedSlot).str()})
    if (std::optional<Blob> Entry = Store.get(Slot))
      if (auto Cached = decode<ParsedUnit>(Entry->Bytes, Root);
          Cached && Checker.isUpToDate(Cached->Dependencies) &&
          isHeaderUpToDate(Cached->HeaderDependencies))
        return std::move(Cached->Result);
  return std::nullopt;
}

void ResultCache::put(const TranslationUnit &Input,
                      const AnalysisOptions &Options,
                      const PrecompiledHeader *Header, const ParsedUnit &Parsed,
                      llvm::StringRef Bytes) {
  if (!std::exchange(IsHeaderUpToDate[Parsed.HeaderDependencies], true))
    Store.put(dependenciesKey(Parsed.HeaderDependencies),
              encode(Header->Contents.Dependencies, Root));
  bool IsUnsaved = llvm::any_of(Parsed.Dependencies.Read,
                                [&](const FileDependencies::File &File) {
                                  return Unsaved.contains(File.RealPath);
                                });
  std::string Key = keyOf(Input, Options);
  Store.put(IsUnsaved ? (Key + UnsavedSlot).str() : Key, Bytes);
}

} // namespace cutidy
