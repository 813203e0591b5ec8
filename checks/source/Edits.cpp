#include "checks/source/Edits.h"
#include "llvm/ADT/STLExtras.h"

namespace cutidy {

std::vector<Edit> joinEdits(std::vector<Edit> Edits) {
  llvm::stable_sort(Edits, [](const Edit &Left, const Edit &Right) {
    return std::tie(Left.Offset, Left.Length) <
           std::tie(Right.Offset, Right.Length);
  });
  std::vector<Edit> Joined;
  for (Edit &Next : Edits) {
    if (Joined.empty() ||
        Joined.back().Offset + Joined.back().Length < Next.Offset) {
      Joined.push_back(std::move(Next));
      continue;
    }
    Edit &Last = Joined.back();
    Last.Length =
        std::max(Last.Length, Next.Offset + Next.Length - Last.Offset);
    Last.Text += Next.Text;
  }
  return Joined;
}

std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<Edit> Edits) {
  std::string Result;
  size_t Done = 0;
  for (const Edit &Next : Edits) {
    Result += Text.slice(Done, Next.Offset);
    Result += Next.Text;
    Done = Next.Offset + Next.Length;
  }
  Result += Text.substr(Done);
  return Result;
}

} // namespace cutidy
