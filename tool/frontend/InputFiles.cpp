#include "tool/frontend/InputFiles.h"
#include "tool/project/command/CompileCommand.h"
#include "tool/support/Files.h"
#include "clang/Basic/SourceManager.h"
#include <map>

using namespace clang;

namespace cutidy {

/// Returns InputFile::UnusedMacros for each file that is no system header.
static std::map<FileID, std::vector<unsigned>>
unusedMacros(const Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  std::map<FileID, std::vector<unsigned>> Offsets;
  for (const auto &[Name, State] : PP.macros(/*IncludeExternalMacros=*/false))
    if (const auto *Only = dyn_cast_or_null<DefMacroDirective>(
            PP.getLocalMacroDirectiveHistory(Name));
        Only && !Only->getPrevious() && Only->getInfo()->isFunctionLike() &&
        !Only->getInfo()->isUsed() &&
        SM.isLocalSourceLocation(Only->getLocation()) &&
        !SM.isInSystemHeader(Only->getLocation())) {
      auto [File, Offset] = SM.getDecomposedLoc(Only->getLocation());
      Offsets[File].push_back(Offset);
    }
  return Offsets;
}

std::vector<InputFile> inputFilesOf(const Preprocessor &PP,
                                    const SourceFileSystem &Files) {
  const SourceManager &SM = PP.getSourceManager();
  std::map<FileID, std::vector<unsigned>> Unused = unusedMacros(PP);
  std::map<StringRef, InputFile> ByPath;
  for (unsigned I = 0; I < SM.local_sloc_entry_size(); ++I) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(I);
    OptionalFileEntryRef File =
        Entry.isFile() ? Entry.getFile().getContentCache().OrigEntry
                       : std::nullopt;
    if (!File)
      continue;
    FileID Id =
        SM.getFileID(SourceLocation::getFromRawEncoding(Entry.getOffset()));
    InputFile &Input =
        ByPath
            .try_emplace(File->getFileEntry().tryGetRealPathName(),
                         InputFile{.IsSystem = true})
            .first->second;
    // The end of the file is asked, as a pragma can make it a system header.
    Input.IsSystem &= SM.isInSystemHeader(SM.getLocForEndOfFile(Id));
    llvm::append_range(Input.UnusedMacros, Unused[Id]);
  }
  std::vector<InputFile> Inputs;
  for (auto &[Path, Input] : ByPath)
    if (auto Hash = Files.hashOf(Path);
        Hash && !isWithin(Path, BuiltinFolder)) {
      Input.Path = Path;
      Input.Hash = *Hash;
      llvm::sort(Input.UnusedMacros);
      Inputs.push_back(std::move(Input));
    }
  return Inputs;
}

} // namespace cutidy
