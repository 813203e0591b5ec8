#include "tool/report/Text.h"
#include "checks/source/Edits.h"
#include "tool/support/Display.h"
#include "tool/support/SourceFile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"
#include <algorithm>
#include <map>

using llvm::raw_ostream;
using llvm::StringRef;

namespace cutidy {
namespace {

/// Generated code can have a whole program on one line.
constexpr size_t MaxLineBytes = 240;
constexpr size_t MaxFixLines = 12;

size_t widthOf(StringRef Source) {
  return std::max(0, llvm::sys::unicode::columnWidthUTF8(printable(Source)));
}

class TextPrinter {
public:
  explicit TextPrinter(raw_ostream &Out) : Out(Out) {}

  void print(const Finding &Found) {
    printHeading(Found.Where, "warning", raw_ostream::MAGENTA);
    printColoured(printable(Found.Message) + " [" + Found.Check + "]",
                  raw_ostream::SAVEDCOLOR);
    Out << '\n';
    if (Found.sharesCause())
      if (auto [First, IsNew] =
              FirstOfCause.try_emplace(*Found.Cause, Found.Where);
          !IsNew)
        return printLabelled("note",
                             llvm::formatv("it has the same cause as {0}:{1}",
                                           displayPath(First->second.File),
                                           First->second.Line)
                                 .str(),
                             raw_ostream::CYAN);
    printSourceLine(Found.Where, Found.Length);
    if (const Fix *Chosen = Found.Fixes.chosen())
      printFix(Files.get(Found.fixedFile()), *Chosen);
    else if (!Found.Fixes.WhyNone.empty())
      printLabelled("no fix", Found.Fixes.WhyNone, raw_ostream::SAVEDCOLOR);
    for (const Note &Step : Found.Notes) {
      if (Step.Where.Line == 0) {
        printLabelled("note", Step.Message, raw_ostream::CYAN);
        continue;
      }
      printHeading(Step.Where, "note", raw_ostream::CYAN);
      Out << printable(Step.Message) << '\n';
      printSourceLine(Step.Where, 1);
    }
  }

private:
  void printColoured(const llvm::Twine &Text, raw_ostream::Colors Colour,
                     bool IsBold = true) {
    Out.changeColor(Colour, IsBold) << Text;
    Out.resetColor();
  }

  void printHeading(const Location &Where, StringRef Kind,
                    raw_ostream::Colors Colour) {
    printColoured(llvm::formatv("{0}:{1}:{2}: ", displayPath(Where.File),
                                Where.Line, Where.Column),
                  raw_ostream::SAVEDCOLOR);
    printColoured(Kind + ": ", Colour);
  }

  /// Prints a line that has no location, such as "= note: ...".
  void printLabelled(StringRef Kind, StringRef Message,
                     raw_ostream::Colors Colour) {
    Out << "      = ";
    printColoured(Kind + ": ", Colour);
    Out << printable(Message) << '\n';
  }

  void printSourceLine(const Location &Where, size_t Length) {
    StringRef Line = Files.get(Where.File).line(Where.Line);
    if (Where.Column == 0 || Where.Column > Line.size())
      return;
    StringRef Before = Line.take_front(Where.Column - 1);
    StringRef Rest = Line.drop_front(Before.size());
    Before.consume_front(ByteOrderMark);
    std::string Prefix = Before.size() > MaxLineBytes
                             ? "..." + Before.take_back(MaxLineBytes / 4).str()
                             : Before.str();
    Out << llvm::formatv("{0,5} | ", Where.Line) << printable(Prefix)
        << shortened(Rest) << '\n';
    Out.indent(std::max<size_t>(5, std::to_string(Where.Line).size())) << " | ";
    Out.indent(widthOf(Prefix));
    size_t Width = widthOf(Rest.take_front(std::min(Length, MaxLineBytes)));
    printColoured("^" + std::string(std::max<size_t>(Width, 1) - 1, '~'),
                  raw_ostream::GREEN);
    Out << '\n';
  }

  static std::string shortened(StringRef Line) {
    return printable(Line.take_front(MaxLineBytes)) +
           (Line.size() > MaxLineBytes ? "..." : "");
  }

  /// Prints the lines that the fix touches, as they would be after it.
  void printFix(const SourceFile &File, const Fix &Proposed) {
    printLabelled("fix", Proposed.Description, raw_ostream::GREEN);
    if (Proposed.Edits.empty())
      return;
    size_t End = Proposed.Edits.back().Offset + Proposed.Edits.back().Length;
    if (End > File.text().size())
      return;
    StringRef First = File.lineAround(Proposed.Edits.front().Offset);
    size_t Begin = First.data() - File.text().data();
    if (Proposed.Edits.front().Offset - Begin > MaxLineBytes)
      Begin = Proposed.Edits.front().Offset;
    std::vector<Edit> Edits = Proposed.Edits;
    for (Edit &Change : Edits)
      Change.Offset -= Begin;
    std::string After = applyEdits(File.text().slice(Begin, End), Edits);
    if (!StringRef(After).ends_with("\n"))
      After += File.text()
                   .slice(End, File.lineAround(End).end() - File.text().data())
                   .take_front(MaxLineBytes + 1);

    llvm::SmallVector<StringRef> Lines;
    StringRef(After).trim("\r\n").split(Lines, '\n');
    if (Lines.size() > MaxFixLines) {
      Lines.erase(Lines.begin() + MaxFixLines / 2,
                  Lines.end() - MaxFixLines / 2);
      Lines[MaxFixLines / 2] = "...";
    }
    for (StringRef Line : Lines) {
      Out << "      | ";
      printColoured(shortened(Line.rtrim('\r')), raw_ostream::GREEN,
                    /*IsBold=*/false);
      Out << '\n';
    }
  }

  raw_ostream &Out;
  SourceFiles Files;
  std::map<Location, Location> FirstOfCause;
};

} // namespace

void printText(const RunResult &Run, raw_ostream &Out) {
  TextPrinter Printer(Out);
  for (const Finding &Found : Run.Findings)
    Printer.print(Found);
}

} // namespace cutidy
