#include "tool/rewrite/IncludeSpelling.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <filesystem>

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
  auto RelativeTo = [&](StringRef Folder) {
    return std::filesystem::path(Header.str())
        .lexically_relative(Folder.str())
        .string();
  };
  std::string Best = RelativeTo(path::parent_path(From.Path));
  for (const std::string &Folder : sharedIncludeFolders(From.IncludedBy))
    if (isWithin(Header, Folder) && (StringRef(Best).starts_with("../") ||
                                     RelativeTo(Folder).size() < Best.size()))
      Best = RelativeTo(Folder);
  if (StringRef Common = commonFolder(path::parent_path(From.Path), Header);
      StringRef(Best).starts_with("../") && isSearchedBeside(Common, From.Path))
    Best = RelativeTo(Common);
  return '"' + Best + '"';
}

} // namespace cutidy
