#include "tool/plugin/Emitter.h"
#include "checks/fixes/FixComposer.h"
#include "checks/fixes/IncludeInsertion.h"
#include "checks/source/Edits.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace clang;

namespace cutidy::plugin {
namespace {

SourceLocation locationOf(const Location &Where, SourceManager &SM) {
  OptionalFileEntryRef File =
      SM.getFileManager().getOptionalFileRef(Where.File);
  return File && Where.Line
             ? SM.translateFileLineCol(*File, Where.Line, Where.Column)
             : SourceLocation();
}

struct RuntimeHeader {
  /// How to include it, or empty if there is none.
  std::string Spelling;
  /// Empty if it was not found.
  std::string Path;
};

/// Finds an existing runtime header for \p File. clang-tidy cannot create the
/// header itself.
RuntimeHeader findRuntimeHeader(StringRef File, Preprocessor &PP) {
  constexpr llvm::StringLiteral Name = "cutidy/check.h";
  const HeaderSearch &Search = PP.getHeaderSearchInfo();
  for (const DirectoryLookup &Folder :
       llvm::make_range(Search.angled_dir_begin(), Search.search_dir_end()))
    if (std::string Path = (Folder.getName() + "/" + Name).str();
        PP.getFileManager().getOptionalFileRef(Path))
      return {("<" + Name + ">").str(), Path};
  for (std::string Up; !(File = llvm::sys::path::parent_path(File)).empty();
       Up += "../")
    if (std::string Path = (File + "/" + Name).str();
        llvm::sys::fs::exists(Path))
      return {("\"" + Up + Name + "\"").str(), Path};
  return {};
}

/// Returns the edits for each of one file's findings. clang-tidy treats
/// adjacent edits as a conflict and applies equal ones twice, so such edits are
/// joined and given to only one finding.
std::vector<std::vector<Edit>> editsOf(ArrayRef<Finding> Findings,
                                       StringRef Text, StringRef RuntimeInclude,
                                       StringRef RuntimePath) {
  auto Copy = llvm::MemoryBuffer::getFile(RuntimePath);
  SourceText Source(Text);
  FixComposer Composer(Source);
  // For each offset, the first finding that has an edit there.
  std::map<unsigned, size_t> Owners;
  std::map<StringRef, size_t> FirstUsers;
  for (auto [Index, Found] : llvm::enumerate(Findings)) {
    auto Usable =
        llvm::find_if(Found.Fixes.Candidates, [&](const Fix &Candidate) {
          return Candidate.NeedsMends.empty() &&
                 (!Copy ||
                  Candidate.worksWithRuntimeHeader((*Copy)->getBuffer()));
        });
    // clang-tidy sees one unit, and so not all the uses of a macro.
    if (Usable == Found.Fixes.Candidates.end() || !Usable->MacroFile.empty())
      continue;
    const Fix &Chosen = *Usable;
    StringRef Header =
        Chosen.NeedsRuntimeHeader ? RuntimeInclude : Chosen.NeedsHeader;
    bool NeedsInclude = Chosen.NeedsRuntimeHeader || !Header.empty();
    if ((NeedsInclude && !isIncludeSpelling(Header)) ||
        Composer.add(Found, Chosen, Header) != FixComposer::Result::Added)
      continue;
    FirstUsers.try_emplace(Header, Index);
    for (const Edit &Change : Chosen.Edits)
      Owners.try_emplace(Change.Offset, Index);
  }

  std::vector<Edit> All;
  for (const auto &[Header, Include] : Composer.includes()) {
    Owners.try_emplace(Include.Offset, FirstUsers[Header]);
    All.push_back(Include);
  }
  llvm::append_range(All, Composer.codeEdits());
  std::vector<std::vector<Edit>> EditsByFinding(Findings.size());
  for (const Edit &Joined : joinEdits(std::move(All)))
    EditsByFinding[Owners[Joined.Offset]].push_back(Joined);
  return EditsByFinding;
}

void emitFile(ArrayRef<Finding> Findings, std::string RuntimeInclude,
              Preprocessor &PP, tidy::ClangTidyContext &Context) {
  SourceManager &SM = PP.getSourceManager();
  FileID File = SM.getFileID(locationOf(Findings.front().Where, SM));
  RuntimeHeader Existing = findRuntimeHeader(Findings.front().Where.File, PP);
  if (RuntimeInclude.empty())
    RuntimeInclude = Existing.Spelling;
  for (auto [Found, Edits] :
       llvm::zip(Findings, editsOf(Findings, SM.getBufferData(File),
                                   RuntimeInclude, Existing.Path))) {
    SourceLocation Where = locationOf(Found.Where, SM);
    {
      DiagnosticBuilder Warning = Context.diag(Found.Check, Where, "%0");
      Warning << Found.Message
              << CharSourceRange::getCharRange(
                     Where, Where.getLocWithOffset(Found.Length));
      for (const Edit &Change : Edits)
        Warning << FixItHint::CreateReplacement(
            CharSourceRange::getCharRange(
                SM.getComposedLoc(File, Change.Offset),
                SM.getComposedLoc(File, Change.Offset + Change.Length)),
            Change.Text);
    }
    std::vector<Note> Notes = Found.Notes;
    if (RuntimeInclude.empty() && !Found.Fixes.Candidates.empty() &&
        Found.Fixes.Candidates.front().NeedsRuntimeHeader)
      Notes.push_back({Found.Where,
                       "the fix needs cutidy/check.h: put it on the include "
                       "path, or set the option cutidy.runtime-include"});
    for (const Note &Step : Notes)
      Context.diag(Found.Check, locationOf(Step.Where, SM), "%0",
                   DiagnosticIDs::Note)
          << Step.Message;
  }
}

} // namespace

void emit(ArrayRef<Finding> Findings, StringRef RuntimeInclude,
          Preprocessor &PP, tidy::ClangTidyContext &Context) {
  while (!Findings.empty()) {
    ArrayRef<Finding> InFile = Findings.take_while([&](const Finding &Found) {
      return Found.Where.File == Findings.front().Where.File;
    });
    emitFile(InFile, RuntimeInclude.str(), PP, Context);
    Findings = Findings.drop_front(InFile.size());
  }
}

} // namespace cutidy::plugin
