#include "tool/scan/ScannedFile.h"
#include "checks/platform/Functions.h"
#include "checks/platform/Platform.h"
#include "tool/scan/Chevrons.h"
#include "tool/scan/NumberLines.h"
#include "tool/scan/PastePatterns.h"
#include "tool/support/CacheStore.h"
#include "tool/support/Codec.h"

namespace cutidy {

using llvm::StringRef;
namespace tok = clang::tok;

static bool isKernelKeyword(StringRef Word) {
  return Word.starts_with("_") &&
         llvm::any_of(platforms(), [&](const Platform *Gpu) {
           return Word == Gpu->Language.KernelKeyword;
         });
}

void FileTraits::add(const FileTraits &Other) {
  MentionsGpu |= Other.MentionsGpu;
  HasGpuNames |= Other.HasGpuNames;
  HasSites |= Other.HasSites;
  CallsRuntime |= Other.CallsRuntime;
  IncludesRuntime |= Other.IncludesRuntime;
  NeedsGpuLanguage |= Other.NeedsGpuLanguage;
  LaunchesOnDevice |= Other.LaunchesOnDevice;
  NeedsCxx20 |= Other.NeedsCxx20;
  MayHaveFunctions |= Other.MayHaveFunctions;
  Calls.insert_range(Other.Calls);
  Includes.insert_range(Other.Includes);
}

ScannedFile::ScannedFile(StringRef Path,
                         const std::optional<std::string> &Contents)
    : Path(Path), IsReadable(Contents),
      Text(Contents ? withoutNumberLines(*Contents) : "") {
  joinSpacedChevrons(Text);
  RawToken Previous, BeforePrevious;
  StringRef Wrapper;
  Directives = DirectiveTable(Text, [&](llvm::ArrayRef<RawToken> Line,
                                        const Directive *LineDirective) {
    if (LineDirective && LineDirective->Kind == Directive::Include &&
        !LineDirective->Operands.empty())
      readInclude(LineDirective->firstOperand());
    if (LineDirective && LineDirective->Kind == Directive::Define)
      llvm::append_range(PastePatterns, pastePatternsIn(Line));
    bool IsCondition =
        LineDirective && (LineDirective->Kind == Directive::If ||
                          LineDirective->Kind == Directive::Else);
    bool IsCode = !LineDirective || LineDirective->Kind == Directive::Define;
    for (const RawToken &Token : Line) {
      if (Token.isComment())
        continue;
      Traits.MayHaveFunctions |= Token.Kind == tok::l_paren && !IsCondition;
      if (!LineDirective)
        followKernels(Token);
      if (readToken(Token, Previous) && !LineDirective &&
          (Token.Kind != tok::l_paren ||
           !mayPrecedeDeclaredName(BeforePrevious)))
        Sites.push_back({Token.Offset,
                         marksLaunch(Token, Previous)
                             ? nullptr
                             : libraryByName(Previous.Text),
                         Wrapper});
      // Most files mention nothing, and need not have a name looked up again.
      if (Traits.MentionsGpu && !Traits.HasGpuNames && IsCode &&
          Token.Kind == tok::raw_identifier)
        Traits.HasGpuNames = looksLikeGpuName(Token.Text);
      Wrapper = Previous.Kind == tok::l_paren ? BeforePrevious.Text : "";
      BeforePrevious = std::exchange(Previous, Token);
      // The last word of a directive is no type of what follows it.
      if (LineDirective && &Token == &Line.back())
        Previous = {};
    }
  });
  Traits.HasGpuNames |= Traits.NeedsGpuLanguage || !IsReadable;
  Traits.MentionsGpu |= Traits.HasGpuNames;
}

void ScannedFile::readInclude(StringRef Header) {
  StringRef Name = Header.drop_front().drop_back();
  Traits.MayHaveFunctions = true;
  Traits.MentionsGpu |= looksLikeGpuName(Name);
  Traits.HasGpuNames |=
      Name.contains('/') && findTemplateLibrary(Name.split('/').first);
  for (const Platform *Gpu : platforms())
    Traits.IncludesRuntime |= Gpu->isRuntimeHeader(Name);
  if (const Platform *Gpu = platformOfHeader(Name))
    Traits.Includes.insert(Gpu->Id);
  Traits.NeedsCxx20 |= llvm::is_contained({"<concepts>", "<ranges>", "<span>",
                                           "<numbers>", "<bit>", "<compare>",
                                           "<source_location>", "<coroutine>"},
                                          Header);
}

bool ScannedFile::claimsToBeSystemHeader() const {
  return llvm::any_of(Directives.all(), [](const Directive &Line) {
    return Line.Name == "pragma" &&
           llvm::is_contained(Line.Operands, "system_header");
  });
}

bool ScannedFile::isTranslated() const {
  return llvm::any_of(platforms(), [&](const Platform *Gpu) {
    StringRef Mark = Gpu->Language.TranslationMark;
    return !Mark.empty() && StringRef(Text).starts_with(Mark);
  });
}

bool ScannedFile::readToken(const RawToken &Token, const RawToken &Previous) {
  if (marksLaunch(Token, Previous)) {
    Traits.NeedsGpuLanguage = Traits.HasSites = true;
    return true;
  }
  if (Token.Kind == tok::l_paren) {
    DefinesMain |= Previous.Text == "main";
    if (const Library *From = libraryByName(Previous.Text)) {
      Traits.HasSites = true;
      Traits.CallsRuntime |= From->isRuntime();
      if (From->Gpu)
        Traits.Calls.insert(*From->Gpu);
      return true;
    }
  } else if (Token.Kind == tok::raw_identifier) {
    // The keyword marks a kernel only if more follows on its line. A portable
    // header merely defines or tests it, as in `#define __global__`.
    Traits.NeedsGpuLanguage |=
        isKernelKeyword(Previous.Text) && !Token.StartsLine;
    StringRef Identifier = Token.Text;
    Traits.NeedsCxx20 |=
        Identifier == "consteval" || Identifier == "constinit" ||
        (Previous.Kind == tok::greater &&
         (Identifier == "concept" || Identifier == "requires"));
    Traits.MentionsGpu = Traits.MentionsGpu || looksLikeGpuName(Identifier);
  }
  return false;
}

void ScannedFile::followKernels(const RawToken &Token) {
  if (!KernelDepth) {
    if (isKernelKeyword(Token.Text))
      KernelDepth = 0;
    return;
  }
  Traits.LaunchesOnDevice |= Token.Kind == tok::lesslessless;
  *KernelDepth += (Token.Kind == tok::l_brace) - (Token.Kind == tok::r_brace);
  if (*KernelDepth <= 0 &&
      (Token.Kind == tok::r_brace || Token.Kind == tok::semi))
    KernelDepth.reset();
}

const std::vector<IdentifierUse> &
ScannedFile::identifierUses(CacheStore *Cache) const {
  // A smaller file is not worth an entry of its own.
  constexpr size_t MinCachedSize = 16384;
  if (Uses)
    return *Uses;
  if (!Cache || size() < MinCachedSize)
    return Uses.emplace(identifierUsesIn(Text));
  std::string Key = "identifiers\n" + Text;
  if (std::optional<Blob> Stored = Cache->get(Key))
    Uses = decode<std::vector<IdentifierUse>>(Stored->Bytes);
  if (!Uses)
    Cache->put(Key, encode(Uses.emplace(identifierUsesIn(Text))));
  return *Uses;
}

} // namespace cutidy
