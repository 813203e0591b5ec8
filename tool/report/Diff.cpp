#include "tool/report/Diff.h"
#include "checks/source/Edits.h"
#include "tool/support/Display.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace cutidy {
namespace {

constexpr size_t ContextLines = 3;

/// Splits \p Text into lines that keep their line ends.
std::vector<StringRef> wholeLinesOf(StringRef Text) {
  std::vector<StringRef> Lines;
  for (; !Text.empty(); Text = Text.drop_front(Lines.back().size()))
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size()) + 1));
  return Lines;
}

/// Replaces the old lines [First, End) with New.
struct LineChange {
  size_t First = 0;
  size_t End = 0;
  std::vector<std::string> New;
};

std::vector<LineChange> lineChangesOf(const FileChange &File,
                                      ArrayRef<StringRef> Old) {
  auto StartOf = [&](size_t Line) -> size_t {
    return Line < Old.size() ? Old[Line].data() - File.Before.data()
                             : File.Before.size();
  };
  auto LineAt = [&](size_t Offset) -> size_t {
    size_t Count = llvm::partition_point(Old,
                                         [&](StringRef Line) {
                                           return Line.data() <=
                                                  File.Before.data() + Offset;
                                         }) -
                   Old.begin();
    return Count - (Count > 0);
  };
  std::vector<LineChange> Changes;
  for (ArrayRef<Edit> Rest = File.Edits; !Rest.empty();) {
    size_t First = LineAt(Rest.front().Offset), End = First + 1;
    std::vector<Edit> LineEdits;
    for (; !Rest.empty() && LineAt(Rest.front().Offset) < End;
         Rest = Rest.drop_front()) {
      End = LineAt(Rest.front().Offset + Rest.front().Length) + 1;
      LineEdits.push_back(Rest.front());
      LineEdits.back().Offset -= StartOf(First);
    }
    End = std::min(End, Old.size());
    std::string Text = applyEdits(
        StringRef(File.Before).slice(StartOf(First), StartOf(End)), LineEdits);
    std::vector<StringRef> Lines = wholeLinesOf(Text);
    ArrayRef<StringRef> New = Lines;
    for (; First < End && !New.empty() && New.back() == Old[End - 1]; --End)
      New = New.drop_back();
    for (; First < End && !New.empty() && New.front() == Old[First]; ++First)
      New = New.drop_front();
    if (Changes.empty() || Changes.back().End < First)
      Changes.push_back({First});
    Changes.back().End = End;
    Changes.back().New.insert(Changes.back().New.end(), New.begin(), New.end());
  }
  return Changes;
}

void printDiffLine(char Mark, StringRef Line, llvm::raw_ostream &Out) {
  Out << Mark << Line;
  if (!Line.ends_with("\n"))
    Out << "\n\\ No newline at end of file\n";
}

/// \p Shift is how many lines the earlier hunks have added.
void printHunk(ArrayRef<LineChange> Changes, ArrayRef<StringRef> Old,
               int64_t &Shift, llvm::raw_ostream &Out) {
  size_t Line =
      Changes.front().First - std::min(Changes.front().First, ContextLines);
  size_t End = std::min(Changes.back().End + ContextLines, Old.size());
  int64_t Added = 0;
  for (const LineChange &Change : Changes)
    Added += int64_t(Change.New.size()) - int64_t(Change.End - Change.First);
  Out << "@@ -" << Line + !Old.empty() << ',' << End - Line << " +"
      << Line + 1 + Shift << ',' << End - Line + Added << " @@\n";
  Shift += Added;
  auto PrintOld = [&](char Mark, size_t Upto) {
    for (; Line < Upto; ++Line)
      printDiffLine(Mark, Old[Line], Out);
  };
  for (const LineChange &Change : Changes) {
    PrintOld(' ', Change.First);
    PrintOld('-', Change.End);
    for (const std::string &New : Change.New)
      printDiffLine('+', New, Out);
  }
  PrintOld(' ', End);
}

/// Prints a file name, quoted in the way that git quotes it.
void printDiffName(StringRef Name, llvm::raw_ostream &Out) {
  auto NeedsEscape = [](char Char) {
    return !llvm::isPrint(Char) || Char == '"' || Char == '\\';
  };
  if (llvm::none_of(Name, NeedsEscape)) {
    Out << Name << (Name.contains(' ') ? "\t\n" : "\n");
    return;
  }
  Out << '"';
  Out.write_escaped(Name);
  Out << "\"\n";
}

} // namespace

void printDiff(ArrayRef<FileChange> Files, StringRef Folder,
               llvm::raw_ostream &Out) {
  for (const FileChange &File : Files) {
    std::string Name = relativePath(File.Path, Folder);
    printDiffName(File.IsNew ? "/dev/null" : "a/" + Name, Out << "--- ");
    printDiffName("b/" + Name, Out << "+++ ");
    std::vector<StringRef> Old = wholeLinesOf(File.Before);
    std::vector<LineChange> Changes = lineChangesOf(File, Old);
    int64_t Shift = 0;
    for (ArrayRef<LineChange> Rest = Changes; !Rest.empty();) {
      size_t Count = 1;
      while (Count < Rest.size() &&
             Rest[Count].First <= Rest[Count - 1].End + 2 * ContextLines)
        ++Count;
      printHunk(Rest.take_front(Count), Old, Shift, Out);
      Rest = Rest.drop_front(Count);
    }
  }
}

} // namespace cutidy
