#include "tool/rewrite/Formatting.h"
#include "checks/source/Edits.h"
#include "checks/source/SourceText.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using clang::format::FormatStyle;
using clang::tooling::Replacement;
using clang::tooling::Replacements;
using llvm::StringRef;

namespace cutidy {

/// clang-format compares each line with each range.
constexpr size_t MaxRanges = 500;

llvm::Expected<std::optional<FormatStyle>> styleFor(StringRef File,
                                                    StringRef Root) {
  StringRef Folder = llvm::sys::path::parent_path(File);
  while (!llvm::sys::fs::is_regular_file(Folder + "/.clang-format") &&
         !llvm::sys::fs::is_regular_file(Folder + "/_clang-format")) {
    if (Folder == Root || !isWithin(Folder, Root))
      return std::nullopt;
    Folder = llvm::sys::path::parent_path(Folder);
  }
  // getStyle gives its handler no context, and its own error names no cause.
  static std::string Fault;
  Fault.clear();
  llvm::Expected<FormatStyle> Style = clang::format::getStyle(
      "file", File, "none", "", nullptr, /*AllowUnknownOptions=*/true,
      [](const llvm::SMDiagnostic &Said, void *) {
        if (Said.getKind() == llvm::SourceMgr::DK_Error && Fault.empty())
          Fault = llvm::formatv("{0}:{1}: {2}", Said.getFilename(),
                                Said.getLineNo(), Said.getMessage());
      });
  if (!Style) {
    std::string Vague = llvm::toString(Style.takeError());
    return llvm::createStringError(Fault.empty() ? Vague : Fault);
  }
  Style->ReflowComments = FormatStyle::RCS_Never;
  Style->BreakStringLiterals = false;
  Style->LineEnding = FormatStyle::LE_LF;
  return Style->DisableFormat ? std::nullopt : std::optional(*Style);
}

/// The lines that \p Edits leave changed in \p File.
static std::vector<Span> changedLines(const SourceText &File,
                                      llvm::ArrayRef<Edit> Edits) {
  std::vector<Span> Lines;
  int64_t Shift = 0;
  int OpenParentheses = 0;
  for (const Edit &Next : Edits) {
    unsigned Begin = Next.Offset + Shift;
    unsigned Last = Begin + std::max<size_t>(Next.Text.size(), 1) - 1;
    Span Own = {File.lineStart(Begin), File.nextLine(Last)};
    // All lines of a wrapped call count.
    if (!Lines.empty() &&
        (OpenParentheses > 0 || Own.Begin <= Lines.back().End))
      Lines.back().End = Own.End;
    else
      Lines.push_back(Own);
    OpenParentheses =
        std::max<int>(0, OpenParentheses + llvm::count(Next.Text, '(') -
                             llvm::count(Next.Text, ')'));
    Shift += int64_t(Next.Text.size()) - Next.Length;
  }
  return Lines;
}

/// The part of \p Proposed that is white space within \p Lines, if any.
static std::optional<Edit> confined(const Replacement &Proposed,
                                    const SourceText &File,
                                    llvm::ArrayRef<Span> Lines) {
  unsigned Begin = Proposed.getOffset(), End = Begin + Proposed.getLength();
  StringRef Old = File.textOf({Begin, End}),
            New = Proposed.getReplacementText();
  const Span *Holder = llvm::partition_point(
      Lines, [&](const Span &Next) { return Next.End <= End; });
  if (Holder == Lines.end() || End < Holder->Begin || !Old.trim().empty() ||
      !New.trim().empty())
    return std::nullopt;
  if (Begin < Holder->Begin) {
    if (!New.contains('\n'))
      return std::nullopt;
    Begin = File.lineStart(End);
    New = New.rsplit('\n').second;
  }
  Edit Kept{Begin, End - Begin, ""};
  for (char Next : New)
    Kept.Text += Next == '\n' ? File.lineEndAt(Begin) : StringRef(&Next, 1);
  return Kept;
}

static Replacements replacementsOf(llvm::ArrayRef<Edit> Edits) {
  Replacements All;
  for (const Edit &Next : Edits)
    llvm::cantFail(All.add({"", Next.Offset, Next.Length, Next.Text}));
  return All;
}

std::vector<Edit> formatted(const FormatStyle &Style, StringRef Path,
                            StringRef Text, std::vector<Edit> Edits) {
  if (Edits.empty())
    return Edits;
  std::string After = applyEdits(Text, Edits);
  SourceText File(After);
  std::vector<Span> Lines = changedLines(File, Edits);
  std::vector<clang::tooling::Range> Ranges;
  Ranges.reserve(Lines.size());
  for (auto [Begin, End] : Lines)
    Ranges.emplace_back(Begin, End - Begin - 1);
  if (Ranges.size() > MaxRanges)
    Ranges = {{Lines.front().Begin, Lines.back().End - Lines.front().Begin}};

  std::vector<Edit> Layout;
  for (const Replacement &Proposed :
       clang::format::reformat(Style, After, Ranges, Path))
    if (std::optional<Edit> Kept = confined(Proposed, File, Lines))
      Layout.push_back(std::move(*Kept));

  std::vector<Edit> Merged;
  for (const Replacement &Next :
       replacementsOf(Edits).merge(replacementsOf(joinEdits(Layout))))
    Merged.push_back(
        {Next.getOffset(), Next.getLength(), Next.getReplacementText().str()});
  return Merged;
}

} // namespace cutidy
