#include "tool/rewrite/IncludeSpelling.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace cutidy {

/// Whether a file of the same kind beside \p File names a header by its path
/// from \p Folder. Without compile commands, that shows it to be searched.
static bool isSearchedBeside(StringRef Folder, StringRef File) {
  namespace fs = llvm::sys::fs;
  StringRef Here = path::parent_path(File);
  auto NeedsFolder = [&](const Directive &Line) {
    StringRef Name = Line.firstOperand().trim("\"<>");
    return Line.Kind == Directive::Include && !Name.starts_with(".") &&
           fs::is_regular_file(Folder + "/" + Name) &&
           !fs::exists(Here + "/" + Name);
  };
  std::error_code Failure;
  for (fs::directory_iterator Next(Here, Failure), End; !Failure && Next != End;
       Next.increment(Failure))
    if (path::extension(Next->path()) == path::extension(File))
      if (auto Text = llvm::expectedToOptional(readText(Next->path(), MiB));
          Text && llvm::any_of(DirectiveTable(*Text).all(), NeedsFolder))
        return true;
  return false;
}

std::string includeSpellingOf(StringRef Header, const FileFixes &From) {
  std::string Best = relativePath(Header, path::parent_path(From.Path));
  for (const std::string &Folder : sharedIncludeFolders(From.IncludedBy))
    if (isWithin(Header, Folder) &&
        (StringRef(Best).starts_with("../") ||
         relativePath(Header, Folder).size() < Best.size()))
      Best = relativePath(Header, Folder);
  StringRef Common = commonFolder(path::parent_path(From.Path), Header);
  for (StringRef Folder = path::parent_path(Header);
       StringRef(Best).starts_with("../") && isWithin(Folder, Common);
       Folder = path::parent_path(Folder))
    if (isSearchedBeside(Folder, From.Path))
      Best = relativePath(Header, Folder);
  return '"' + Best + '"';
}

} // namespace cutidy
