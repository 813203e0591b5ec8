#include "tool/lsp/Diagnostics.h"
#include "checks/Registry.h"
#include "tool/support/Display.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;
using llvm::lsp::Range;

namespace cutidy::lsp {
namespace {

constexpr int Warning =
    static_cast<int>(llvm::lsp::DiagnosticSeverity::Warning);

class NoteWriter {
public:
  NoteWriter(const Document &Doc, const Documents &Open)
      : Doc(Doc), Open(Open) {}

  Array notesOf(const Finding &Found) {
    Array Notes;
    for (const Note &Step : Found.Notes)
      if (std::optional<Object> Where = locate(Step.Where))
        Notes.push_back(Object{{"location", std::move(*Where)},
                               {"message", printable(Step.Message)}});
    return Notes;
  }

private:
  std::optional<Object> locate(const Location &Where) {
    auto LocationIn = [&](const llvm::lsp::URIForFile &Uri,
                          const SourceFile &Source) {
      // llvm::lsp::Location is not used, as its JSON would only refer to the
      // URI's text and not own it.
      return Object{{"uri", Uri.uri().str()},
                    {"range", rangeOf(Source, Source.offsetOf(Where), 0)}};
    };
    if (Where.File == Doc.Path)
      return LocationIn(Doc.Uri, Doc.source());
    for (const Document &Other : llvm::make_second_range(Open))
      if (Where.File == Other.Path)
        return LocationIn(Other.Uri, Other.source());
    if (auto Uri = llvm::expectedToOptional(
            llvm::lsp::URIForFile::fromFile(Where.File)))
      return LocationIn(*Uri, ClosedFiles.get(Where.File));
    return std::nullopt;
  }

  const Document &Doc;
  const Documents &Open;
  SourceFiles ClosedFiles;
};

/// Returns the start of the check's page, which says what is reported and why,
/// up to the first example.
std::string explanationOf(const CheckInfo &Check) {
  StringRef Prose = Check.page().split("\n## Example").first.split('\n').second;
  std::string Text = ("**" + Check.Name + "**\n\n").str();
  for (StringRef Line : llvm::split(Prose.trim(), '\n'))
    if (!Line.starts_with("#"))
      Text += (Line + "\n").str();
  return Text + "\nMore: `cutidy --explain " + Check.Name.str() + "`\n";
}

} // namespace

Range rangeOf(const SourceFile &Source, size_t Offset, size_t Length) {
  auto PositionAt = [&](size_t Byte) {
    auto [Line, Column] =
        Source.positionOf(std::min(Byte, Source.text().size()));
    return llvm::lsp::Position(Line - 1, Column - 1);
  };
  return {PositionAt(Offset), PositionAt(Offset + Length)};
}

Range rangeOf(const SourceFile &Source, const Finding &Found) {
  return rangeOf(Source, Source.offsetOf(Found.Where), Found.Length);
}

llvm::lsp::TextEdit textEditOf(const SourceFile &Source, const Edit &Change) {
  return {rangeOf(Source, Change.Offset, Change.Length), Change.Text};
}

Object diagnosticOf(const SourceFile &Source, const Finding &Found) {
  return Object{{"range", rangeOf(Source, Found)},
                {"severity", Warning},
                {"source", "cutidy"},
                {"code", Found.Check},
                {"message", printable(Found.Message)}};
}

Array diagnosticsOf(const Document &Doc, const Documents &Open) {
  Array Diagnostics;
  // Report a failed analysis, or the file would appear to have no findings.
  if (!Doc.problem().empty())
    Diagnostics.push_back(
        Object{{"range", rangeOf(Doc.source(), 0, Doc.source().line(1).size())},
               {"severity", Warning},
               {"source", "cutidy"},
               {"message", printable(Doc.problem())}});
  NoteWriter Writer(Doc, Open);
  for (const Finding &Found : Doc.findings()) {
    Object Diagnostic = diagnosticOf(Doc.source(), Found);
    Diagnostic["relatedInformation"] = Writer.notesOf(Found);
    Diagnostics.push_back(std::move(Diagnostic));
  }
  return Diagnostics;
}

std::optional<llvm::lsp::Hover> hoverAt(const Document &Doc,
                                        llvm::lsp::Position Cursor) {
  std::optional<llvm::lsp::Hover> Result;
  for (const Finding &Found : Doc.findings()) {
    Range Marked = rangeOf(Doc.source(), Found);
    const CheckInfo *Check = findCheck(Found.Check);
    if (!Check || !Marked.contains(Cursor))
      continue;
    if (Result)
      Result->contents.value += "\n---\n";
    else
      Result.emplace(Marked).contents.kind = llvm::lsp::MarkupKind::Markdown;
    Result->contents.value += explanationOf(*Check);
    if (Found.Fixes.Candidates.empty() && !Found.Fixes.WhyNone.empty())
      Result->contents.value += "\nNo fix is offered:\n\n    " +
                                printable(Found.Fixes.WhyNone) + "\n";
  }
  return Result;
}

} // namespace cutidy::lsp
