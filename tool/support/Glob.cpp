#include "tool/support/Glob.h"
#include "llvm/Support/Path.h"
#include <string>

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cutidy {

llvm::SmallVector<StringRef> splitList(StringRef List) {
  llvm::SmallVector<StringRef> Items;
  size_t Begin = 0;
  bool InBraces = false;
  for (size_t At = 0; At <= List.size(); ++At) {
    char C = At < List.size() ? List[At] : '\n';
    InBraces = C == '{' || (InBraces && C != '}');
    if (C != '\n' && (C != ',' || InBraces))
      continue;
    if (StringRef Item = List.slice(Begin, At).trim(); !Item.empty())
      Items.push_back(Item);
    Begin = At + 1;
  }
  return Items;
}

llvm::Expected<llvm::GlobPattern> compileGlob(StringRef Text) {
  constexpr size_t MaxAlternatives = 1024;
  auto Pattern = llvm::GlobPattern::create(Text, MaxAlternatives);
  if (!Pattern)
    return llvm::createStringError("'" + Text +
                                   "': " + llvm::toString(Pattern.takeError()));
  return Pattern;
}

static bool matches(StringRef Glob, StringRef Text) {
  auto Pattern = llvm::expectedToOptional(compileGlob(Glob));
  return Pattern && Pattern->match(Text);
}

// `**/` stands for any number of folders, but GlobPattern requires at least
// one.
static bool matchesPath(StringRef Glob, StringRef Path) {
  if (matches(Glob, Path))
    return true;
  size_t At = Glob.find("**/");
  if (At == StringRef::npos)
    return false;
  StringRef Before = Glob.take_front(At), After = Glob.substr(At + 3);
  return matchesPath((Before + After).str(), Path) ||
         (After.contains("**/") &&
          matchesPath((Before + "*/" + After).str(), Path));
}

bool globCoversFile(StringRef Glob, StringRef Folder, StringRef File) {
  Glob = Glob.rtrim('/');
  bool IsAnchored = Glob.contains('/');
  if (Glob.starts_with("/"))
    for (StringRef Path = File; !Path.empty(); Path = path::parent_path(Path))
      if (matchesPath(Glob, Path))
        return true;
  Glob.consume_front("./");
  while (Glob.consume_front("../"))
    Folder = path::parent_path(Folder);
  if (!File.consume_front(Folder.rtrim('/')) || !File.starts_with("/"))
    return false;
  // With its leading slash, a path also matches /build and */vendor/*.
  for (StringRef Path = File; Path.size() > 1; Path = path::parent_path(Path))
    if (IsAnchored
            ? matchesPath(Glob, Path) || matchesPath(Glob, Path.drop_front())
            : matches(Glob, path::filename(Path)))
      return true;
  return false;
}

bool globNamesFunction(StringRef Glob, StringRef Function) {
  size_t Colon = Function.rfind(':');
  return !Function.empty() && (matches(Glob, Function) ||
                               (Colon != StringRef::npos &&
                                matches(Glob, Function.substr(Colon + 1))));
}

} // namespace cutidy
