#include "tool/rewrite/Formatting.h"
#include "checks/source/Edits.h"
#include "checks/source/RawTokens.h"
#include "checks/source/SourceText.h"
#include "tool/support/Files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using clang::format::FormatStyle;
using clang::tooling::Replacement;
using clang::tooling::Replacements;
using llvm::StringRef;

namespace cutidy {

/// clang-format compares each line with each range, so more ranges than this
/// are merged into one.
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
  // The error from getStyle does not name the cause, so the first diagnostic is
  // kept. The variable is static because the handler gets no context.
  static std::string FirstError;
  FirstError.clear();
  llvm::Expected<FormatStyle> Style = clang::format::getStyle(
      "file", File, "none", "", nullptr, /*AllowUnknownOptions=*/true,
      [](const llvm::SMDiagnostic &Diag, void *) {
        if (Diag.getKind() == llvm::SourceMgr::DK_Error && FirstError.empty())
          FirstError = llvm::formatv("{0}:{1}: {2}", Diag.getFilename(),
                                     Diag.getLineNo(), Diag.getMessage());
      });
  if (!Style) {
    std::string GenericError = llvm::toString(Style.takeError());
    return llvm::createStringError(FirstError.empty() ? GenericError
                                                      : FirstError);
  }
  Style->ReflowComments = FormatStyle::RCS_Never;
  Style->BreakStringLiterals = false;
  Style->LineEnding = FormatStyle::LE_LF;
  return Style->DisableFormat ? std::nullopt : std::optional(*Style);
}

/// Returns the lines that \p Edits have changed. \p File is the text after the
/// edits.
static std::vector<Span> changedLines(const SourceText &File,
                                      llvm::ArrayRef<Edit> Edits) {
  std::vector<Span> Lines;
  int64_t Shift = 0;
  int OpenParentheses = 0;
  for (const Edit &Change : Edits) {
    unsigned Begin = Change.Offset + Shift;
    unsigned Last = Begin + std::max<size_t>(Change.Text.size(), 1) - 1;
    Span EditLines = {File.lineStart(Begin), File.nextLine(Last)};
    // A fix that wraps a call has an edit at each end, and the lines between
    // them count as changed.
    if (!Lines.empty() &&
        (OpenParentheses > 0 || EditLines.Begin <= Lines.back().End))
      Lines.back().End = EditLines.End;
    else
      Lines.push_back(EditLines);
    OpenParentheses =
        std::max<int>(0, OpenParentheses + llvm::count(Change.Text, '(') -
                             llvm::count(Change.Text, ')'));
    Shift += int64_t(Change.Text.size()) - Change.Length;
  }
  return Lines;
}

/// Returns the part of \p Proposed that lies within \p Lines. Returns nothing
/// if there is none, or if \p Proposed changes more than white space.
static std::optional<Edit> confineToLines(const Replacement &Proposed,
                                          const SourceText &File,
                                          llvm::ArrayRef<Span> Lines) {
  unsigned Begin = Proposed.getOffset(), End = Begin + Proposed.getLength();
  StringRef Old = File.textOf({Begin, End}),
            New = Proposed.getReplacementText();
  const Span *Enclosing = llvm::partition_point(
      Lines, [&](const Span &Line) { return Line.End <= End; });
  if (Enclosing == Lines.end() || End < Enclosing->Begin ||
      !Old.trim().empty() || !New.trim().empty())
    return std::nullopt;
  if (Begin < Enclosing->Begin) {
    if (!New.contains('\n'))
      return std::nullopt;
    Begin = File.lineStart(End);
    New = New.rsplit('\n').second;
  }
  Edit Kept{Begin, End - Begin, ""};
  for (char Char : New)
    Kept.Text += Char == '\n' ? File.lineEndAt(Begin) : StringRef(&Char, 1);
  return Kept;
}

static Replacements replacementsOf(llvm::ArrayRef<Edit> Edits) {
  Replacements All;
  for (const Edit &Change : Edits)
    llvm::cantFail(All.add({"", Change.Offset, Change.Length, Change.Text}));
  return All;
}

/// Returns what clang-format would change within \p Lines.
static std::vector<Edit> layoutOf(const FormatStyle &Style, StringRef Path,
                                  const SourceText &File,
                                  llvm::ArrayRef<Span> Lines) {
  if (Lines.empty())
    return {};
  std::vector<clang::tooling::Range> Ranges;
  Ranges.reserve(Lines.size());
  for (auto [Begin, End] : Lines)
    Ranges.emplace_back(Begin, End - Begin - 1);
  if (Ranges.size() > MaxRanges)
    Ranges = {{Lines.front().Begin, Lines.back().End - Lines.front().Begin}};

  std::vector<Edit> Layout;
  for (const Replacement &Proposed :
       clang::format::reformat(Style, File.Text, Ranges, Path))
    if (std::optional<Edit> Kept = confineToLines(Proposed, File, Lines);
        Kept && Kept->Text != File.Text.substr(Kept->Offset, Kept->Length))
      Layout.push_back(std::move(*Kept));
  return Layout;
}

/// Whether most lines that \p Edits change were in \p Style before. If not, the
/// file is laid out by hand, and to format it would only blur the patch.
static bool followsStyle(const FormatStyle &Style, StringRef Path,
                         StringRef Text, llvm::ArrayRef<Edit> Edits) {
  SourceText File(Text);
  std::vector<Span> Lines;
  for (const Edit &Change : Edits) {
    // A new line is judged by the one above it.
    unsigned Offset =
        Change.Offset -
        (Change.Offset && File.lineStart(Change.Offset) == Change.Offset);
    if (Lines.empty() || Lines.back().End <= Offset)
      Lines.push_back({File.lineStart(Offset), File.nextLine(Offset)});
  }
  llvm::DenseSet<unsigned> Odd;
  for (const Edit &Change : layoutOf(Style, Path, File, Lines))
    Odd.insert(File.lineStart(Change.Offset + Change.Length));
  return Odd.size() <= Lines.size() / 2;
}

/// Returns the edits that do \p First, and then \p Second to its result.
static std::vector<Edit> chained(llvm::ArrayRef<Edit> First,
                                 std::vector<Edit> Second) {
  std::vector<Edit> Merged;
  for (const Replacement &Change : replacementsOf(First).merge(
           replacementsOf(joinEdits(std::move(Second)))))
    Merged.push_back({Change.getOffset(), Change.getLength(),
                      Change.getReplacementText().str()});
  return Merged;
}

std::vector<Edit> formatEdits(const FormatStyle &Style, StringRef Path,
                              StringRef Text, std::vector<Edit> Edits) {
  if (Edits.empty() || !followsStyle(Style, Path, Text, Edits))
    return Edits;
  std::string After = applyEdits(Text, Edits);
  SourceText File(After);
  return chained(Edits, layoutOf(Style, Path, File, changedLines(File, Edits)));
}

/// Returns the lines of \p Macro that end in a backslash, without it.
static std::vector<Span> continuedLines(const SourceText &File, Span Macro) {
  std::vector<Span> Lines;
  for (unsigned Begin = File.lineStart(Macro.Begin), Next = 0;
       (Next = File.nextLine(Begin)) < Macro.End; Begin = Next)
    if (StringRef Line = File.textOf({Begin, Next}).rtrim();
        Line.consume_back("\\"))
      Lines.push_back({Begin, Begin + unsigned(Line.size())});
  return Lines;
}

std::vector<Edit> alignBackslashes(const SourceText &Before,
                                   std::vector<Edit> Edits) {
  llvm::ArrayRef<Directive> Macros = Before.directives().all();
  auto WidthOf = [](Span Line) { return Line.End - Line.Begin; };
  auto NeedsAligning = [&](const Directive &Macro) {
    auto Change = llvm::partition_point(
        Edits, [&](const Edit &Each) { return Each.Offset < Macro.Begin; });
    if (Change == Edits.end() || Change->Offset > Macro.End ||
        Before.textOf(Macro).contains('\t'))
      return false;
    // Padding would change a string that goes on in the next line.
    if (StringRef(joinedTokens(Before.textOf(Macro))).contains('\n'))
      return false;
    std::vector<Span> Lines = continuedLines(Before, Macro);
    return Lines.size() > 1 && llvm::all_equal(llvm::map_range(Lines, WidthOf));
  };
  if (llvm::none_of(Macros, NeedsAligning))
    return Edits;

  std::string Text = applyEdits(Before.Text, Edits);
  SourceText After(Text);
  std::vector<Edit> Padding;
  for (auto [Old, New] : llvm::zip(Macros, After.directives().all())) {
    if (!NeedsAligning(Old))
      continue;
    std::vector<Span> Lines = continuedLines(After, New);
    unsigned Column = 0;
    for (Span Line : Lines)
      Column = std::max(Column, WidthOf(Line));
    for (Span Line : Lines)
      if (WidthOf(Line) < Column)
        Padding.push_back(
            {Line.End, 0, std::string(Column - WidthOf(Line), ' ')});
  }
  return chained(Edits, std::move(Padding));
}

} // namespace cutidy
