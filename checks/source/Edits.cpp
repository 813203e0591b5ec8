#include "checks/source/Edits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include <tuple>

namespace cutidy {

bool EditSet::conflicts(const Edit &Change) const {
  unsigned End = Change.Offset + Change.Length;
  auto Inserted = Insertions.upper_bound(Change.Offset);
  if (Inserted != Insertions.end() && *Inserted < End)
    return true;
  auto After = Replaced.lower_bound(End);
  return After != Replaced.begin() &&
         std::prev(After)->first + std::prev(After)->second > Change.Offset;
}

bool EditSet::add(llvm::ArrayRef<Edit> Group) {
  if (llvm::any_of(Group,
                   [&](const Edit &Change) { return conflicts(Change); }))
    return false;
  for (const Edit &Change : Group) {
    Edits.push_back(Change);
    if (Change.Length > 0)
      Replaced[Change.Offset] = Change.Length;
    else
      Insertions.insert(Change.Offset);
  }
  return true;
}

std::vector<Edit> EditSet::joined() const { return joinEdits(Edits); }

std::vector<Edit> joinEdits(std::vector<Edit> Edits) {
  llvm::stable_sort(Edits, [](const Edit &Left, const Edit &Right) {
    return std::tie(Left.Offset, Left.Length) <
           std::tie(Right.Offset, Right.Length);
  });
  std::vector<Edit> Joined;
  for (Edit &Change : Edits) {
    if (Joined.empty() ||
        Joined.back().Offset + Joined.back().Length < Change.Offset) {
      Joined.push_back(std::move(Change));
      continue;
    }
    Edit &Last = Joined.back();
    if (Change.Offset < Last.Offset + Last.Length)
      llvm::reportFatalInternalError("two edits overlap");
    Last.Length += Change.Length;
    Last.Text += Change.Text;
  }
  return Joined;
}

std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<Edit> Edits) {
  std::string Result;
  size_t Copied = 0;
  for (const Edit &Change : Edits) {
    Result += Text.slice(Copied, Change.Offset);
    Result += Change.Text;
    Copied = Change.Offset + Change.Length;
  }
  Result += Text.substr(Copied);
  return Result;
}

} // namespace cutidy
