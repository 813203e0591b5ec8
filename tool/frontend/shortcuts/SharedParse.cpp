#include "tool/frontend/shortcuts/SharedParse.h"
#include "tool/support/WorkerProcess.h"
#include "clang/Lex/HeaderSearch.h"
#include <unistd.h>

using namespace clang;

namespace cutidy {

/// Ends this process. The units that it has not reported are then parsed alone.
[[noreturn]] static void giveUp() { _exit(0); }

class SharedParse::Callbacks : public PPCallbacks {
public:
  explicit Callbacks(SharedParse &Parse) : Parse(Parse) {}

private:
  // The command line's macros and forced includes come first, and Clang returns
  // to the main file after them.
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (!Parse.IsInMainFile && Reason == LexedFileChangeReason::ExitFile &&
        File == Parse.PP->getSourceManager().getMainFileID())
      Parse.advance();
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (Parse.PP->getSourceManager().getFileID(Hash) != Parse.Directives)
      return;
    if (!File)
      giveUp();
    Parse.Early.back().File = File;
    Parse.Early.back().Kind = Kind;
  }

  void FileSkipped(const FileEntryRef &File, const Token &,
                   SrcMgr::CharacteristicKind Kind) override {
    Parse.noteSkipped(File, Kind);
  }

  // A header that was read early has changed a condition above its #include.
  void SourceRangeSkipped(SourceRange Skipped, SourceLocation) override {
    if (!Parse.Awaited.empty() &&
        Parse.PP->getSourceManager().isWrittenInMainFile(Skipped.getBegin()))
      giveUp();
  }

  SharedParse &Parse;
};

SharedParse::SharedParse(ArrayRef<SharingUnit> Units,
                         const ResourceLimits &Limits)
    : All(Units), Limits(Limits), Input(*Units.front().Input), Units(Units) {
  Input.File = Input.Command.File = (BuiltinFolder + "/shared/start.h").str();
}

void SharedParse::attachTo(Preprocessor &Reader) {
  PP = &Reader;
  PP->addPPCallbacks(std::make_unique<Callbacks>(*this));
}

std::optional<size_t> SharedParse::parsedUnit() const {
  if (!IsInMainFile || !Awaited.empty())
    return std::nullopt;
  return Units.data() - All.data();
}

/// Returns the number of leading includes with which both units begin.
static size_t commonDepth(const SharingUnit &A, const SharingUnit &B) {
  return std::ranges::mismatch(A.Leading, B.Leading, {}, &LeadingInclude::key,
                               &LeadingInclude::key)
             .in1 -
         A.Leading.begin();
}

static MacroState stateOf(StringRef Name, const Preprocessor &PP) {
  llvm::SmallPtrSet<const MacroInfo *, 4> Seen;
  const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Name));
  if (!Info)
    return MacroState::undefined();
  // A precompiled header may have macros that the unit has not included yet.
  while (
      Info && Seen.insert(Info).second &&
      PP.getSourceManager().isLocalSourceLocation(Info->getDefinitionLoc())) {
    if (Info->isFunctionLike() || Info->getNumTokens() != 1)
      return MacroState::definedAs(std::nullopt);
    const Token &Body = Info->tokens().front();
    if (Body.isNot(tok::identifier))
      return MacroState::definedAs(integerOf(PP.getSpelling(Body)));
    Info = PP.getMacroInfo(Body.getIdentifierInfo());
  }
  return {};
}

/// Whether \p Unit, alone, would now come to its next leading include.
bool SharedParse::goesOn(const SharingUnit &Unit) const {
  return Depth < Unit.Leading.size() &&
         llvm::all_of(
             Unit.Leading[Depth].Conditions,
             [&](const IfCondition &Condition) {
               return Condition.evaluate([&](StringRef Name) {
                 return stateOf(Name, *PP);
               }) == Truth::True;
             });
}

/// Decides what comes next whenever all that was entered has been read.
void SharedParse::advance() {
  if (!Awaited.empty())
    giveUp();
  for (;;) {
    size_t Count = 1;
    while (Count < Units.size() && goesOn(Units.front()) &&
           goesOn(Units[Count]) &&
           commonDepth(Units.front(), Units[Count]) > Depth)
      ++Count;
    // The last branch needs no copy.
    if (Count == Units.size() || forkWorker(Limits)) {
      Units = Units.take_front(Count);
      break;
    }
    Units = Units.drop_front(Count);
  }
  if (Units.size() == 1)
    enterMainFile();
  else
    readHeadersUpTo(commonDepth(Units.front(), Units.back()));
}

/// Reads the outermost header that comes next and ends before \p End.
void SharedParse::readHeadersUpTo(size_t End) {
  ArrayRef<LeadingInclude> Leading = Units.front().Leading;
  auto Index = static_cast<unsigned>(End - 1);
  while (Leading[Index].First > Depth)
    Index = Leading[Index].First - 1;
  if (hasSeenEnclosingFile(Index + 1))
    giveUp();
  awaitHeadersFrom(Leading[Index].First);
  Early.push_back({Index});
  Depth = Index + 1;
  // Clang sorts the locations in a buffer of this name before all others.
  Directives =
      PP->getSourceManager().createFileID(llvm::MemoryBuffer::getMemBufferCopy(
          "#include " + Leading[Index].Spelling + "\n", "<built-in>"));
  PP->EnterSourceFile(Directives, nullptr, {});
}

void SharedParse::enterMainFile() {
  Input = *Units.front().Input;
  OptionalFileEntryRef File = PP->getFileManager().getOptionalFileRef(
      Input.Command.File, /*OpenFile=*/true);
  if (!File || PP->alreadyIncluded(*File) ||
      hasSeenEnclosingFile(Units.front().Leading.size()))
    giveUp();
  awaitHeadersFrom(0);
  SourceManager &SM = PP->getSourceManager();
  FileID Main = SM.createFileID(*File, {}, SrcMgr::C_User);
  std::optional<llvm::MemoryBufferRef> Text = SM.getBufferOrNone(Main);
  if (!Text)
    giveUp();
  SM.setMainFileID(Main);
  PP->markIncluded(*File);
  // The outermost lexer can't be removed, so it is rebuilt in place.
  auto *Outermost = static_cast<Lexer *>(PP->getCurrentLexer());
  std::destroy_at(Outermost);
  std::construct_at(Outermost, Main, *Text, *PP);
  IsInMainFile = true;
}

/// Alone, the unit would have opened some headers, and defined their guards,
/// before those that have been read. That makes no difference unless the latter
/// include such a header or mention its guard. This tests the headers before
/// \p End.
bool SharedParse::hasSeenEnclosingFile(size_t End) const {
  const IdentifierTable &Names = PP->getIdentifierTable();
  return llvm::any_of(ArrayRef(Units.front().Leading).slice(Depth, End - Depth),
                      [&](const LeadingInclude &Header) {
                        if (Header.First >= Depth)
                          return false;
                        OptionalFileEntryRef File =
                            PP->getFileManager().getOptionalFileRef(
                                StringRef(Header.Spelling).trim('"'));
                        return !File || PP->alreadyIncluded(*File) ||
                               (!Header.Guard.empty() &&
                                Names.find(Header.Guard) != Names.end());
                      });
}

/// Makes Clang pass over the next include of each early header from \p First
/// on, even if it has no guard.
void SharedParse::awaitHeadersFrom(unsigned First) {
  for (; !Early.empty() && Early.back().Index >= First; Early.pop_back()) {
    HeaderFileInfo &Info =
        PP->getHeaderSearchInfo().getFileInfo(*Early.back().File);
    Awaited.push_back(Early.back());
    Awaited.back().HadPragmaOnce = Info.isPragmaOnce;
    Info.isPragmaOnce = true;
  }
}

void SharedParse::noteSkipped(FileEntryRef File,
                              SrcMgr::CharacteristicKind Kind) {
  if (Awaited.empty() || *Awaited.back().File != File ||
      Awaited.back().Kind != Kind)
    return;
  PP->getHeaderSearchInfo().getFileInfo(File).isPragmaOnce =
      Awaited.back().HadPragmaOnce;
  Awaited.pop_back();
}

} // namespace cutidy
