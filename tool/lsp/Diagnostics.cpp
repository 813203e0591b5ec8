#include "tool/lsp/Diagnostics.h"
#include "checks/Registry.h"
#include "tool/support/Display.h"
#include "llvm/ADT/STLExtras.h"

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
  NoteWriter(const Document &Shown, const Documents &Open)
      : Shown(Shown), Open(Open) {}

  Array notesOf(const Finding &Found) {
    Array Notes;
    for (const Note &Next : Found.Notes)
      if (std::optional<Object> Where = locate(Next.Where))
        Notes.push_back(Object{{"location", std::move(*Where)},
                               {"message", printable(Next.Message)}});
    return Notes;
  }

private:
  std::optional<Object> locate(const Location &Where) {
    auto In = [&](const llvm::lsp::URIForFile &Uri, const SourceFile &Source) {
      // LLVM's own Location would only refer to the URI's text.
      return Object{{"uri", Uri.uri().str()},
                    {"range", rangeOf(Source, Source.offsetOf(Where), 0)}};
    };
    if (Where.File == Shown.Path)
      return In(Shown.Uri, Shown.source());
    for (const Document &Other : llvm::make_second_range(Open))
      if (Where.File == Other.Path)
        return In(Other.Uri, Other.source());
    if (auto Uri = llvm::expectedToOptional(
            llvm::lsp::URIForFile::fromFile(Where.File)))
      return In(*Uri, Closed.get(Where.File));
    return std::nullopt;
  }

  const Document &Shown;
  const Documents &Open;
  SourceFiles Closed;
};

/// A page says what is reported and why before it shows code.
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
  auto At = [&](size_t Byte) {
    auto [Line, Column] =
        Source.positionOf(std::min(Byte, Source.text().size()));
    return llvm::lsp::Position(Line - 1, Column - 1);
  };
  return {At(Offset), At(Offset + Length)};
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

Array diagnosticsOf(const Document &Shown, const Documents &Open) {
  Array Diagnostics;
  // Silence would say that the file is fine.
  if (!Shown.problem().empty())
    Diagnostics.push_back(Object{
        {"range", rangeOf(Shown.source(), 0, Shown.source().line(1).size())},
        {"severity", Warning},
        {"source", "cutidy"},
        {"message", printable(Shown.problem())}});
  NoteWriter Writer(Shown, Open);
  for (const Finding &Found : Shown.findings()) {
    Object Diagnostic = diagnosticOf(Shown.source(), Found);
    Diagnostic["relatedInformation"] = Writer.notesOf(Found);
    Diagnostics.push_back(std::move(Diagnostic));
  }
  return Diagnostics;
}

std::optional<llvm::lsp::Hover> hoverAt(const Document &Shown,
                                        llvm::lsp::Position Cursor) {
  std::optional<llvm::lsp::Hover> Result;
  for (const Finding &Found : Shown.findings()) {
    Range Marked = rangeOf(Shown.source(), Found);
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
