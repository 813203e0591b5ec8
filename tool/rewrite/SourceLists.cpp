#include "tool/rewrite/SourceLists.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cutidy {

struct PackagingFile {
  StringRef Name;
  /// If set, only the calls that begin like this count. It has no spaces.
  StringRef Installs;
};

constexpr PackagingFile PackagingFiles[] = {
    {"setup.py"},
    {"setup.cfg"},
    {"MANIFEST.in"},
    {"pyproject.toml"},
    {"Makefile.am"},
    {"BUILD"},
    {"BUILD.bazel"},
    {"BUCK"},
    {"CMakeLists.txt", "install(FILES"},
    {"meson.build", "install_headers("}};

/// Returns the calls in \p Text that begin with \p Start, however they are
/// spaced, and in any letter case.
static std::string callsIn(StringRef Text, StringRef Start) {
  auto [Name, FirstWord] = Start.split('(');
  std::string Calls;
  for (StringRef Call : llvm::split(Text, ')'))
    if (auto [Head, Arguments] = Call.split('(');
        Head.rtrim().ends_with_insensitive(Name) &&
        Arguments.ltrim().starts_with(FirstWord))
      Calls += (Arguments + " ").str();
  return Calls;
}

std::string sourceListOf(StringRef File, StringRef Root) {
  std::vector<std::string> Headers;
  StringRef Folder = llvm::sys::path::parent_path(File);
  std::error_code Failure;
  for (llvm::sys::fs::directory_iterator Next(Folder, Failure), End;
       !Failure && Next != End; Next.increment(Failure))
    if (kindOfFile(Next->path()) == FileKind::Header)
      Headers.push_back(Next->path());
  for (; !Folder.empty() && isWithin(Folder, Root);
       Folder = llvm::sys::path::parent_path(Folder))
    for (const PackagingFile &Kind : PackagingFiles) {
      std::string Path = (Folder + "/" + Kind.Name).str();
      std::string Text =
          llvm::expectedToOptional(readText(Path, MiB)).value_or("");
      // The new header would have to be listed like those beside the file, or
      // installed like the file itself.
      if (Kind.Installs.empty() ? llvm::any_of(Headers,
                                               [&](StringRef Header) {
                                                 return namesFile(Text, Header);
                                               })
                                : namesFile(callsIn(Text, Kind.Installs), File))
        return Path;
    }
  return "";
}

} // namespace cutidy
