#include "tool/rewrite/SourceLists.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cutidy {

struct PackagingFile {
  StringRef Name;
  /// If it only packs headers, this begins such a list, and `)` ends it.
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

/// Returns the lists in \p Text that begin with \p Start.
static std::string listsIn(StringRef Text, StringRef Start) {
  std::string Spaced = llvm::join(llvm::split(Text, "( "), "("), Lists;
  for (StringRef Rest : llvm::drop_begin(llvm::split(Spaced, Start)))
    Lists += Rest.split(')').first;
  return Lists;
}

std::string sourceListOf(const FileFixes &File, StringRef Root) {
  // If a header beside the file is listed, the new one would have to be too.
  std::vector<std::string> Headers;
  StringRef Folder = llvm::sys::path::parent_path(File.Path);
  std::error_code Failure;
  for (llvm::sys::fs::directory_iterator Next(Folder, Failure), End;
       !Failure && Next != End; Next.increment(Failure))
    if (kindOfFile(Next->path()) == FileKind::Header)
      Headers.push_back(Next->path());
  for (; !Folder.empty() && isWithin(Folder, Root);
       Folder = llvm::sys::path::parent_path(Folder))
    for (const PackagingFile &Kind : PackagingFiles) {
      std::string Path = (Folder + "/" + Kind.Name).str();
      auto Buffer = llvm::MemoryBuffer::getFile(Path);
      if (!Buffer)
        continue;
      StringRef Text = (*Buffer)->getBuffer();
      if (Kind.Installs.empty()
              ? llvm::any_of(
                    Headers,
                    [&](StringRef Header) { return namesFile(Text, Header); })
              : namesFile(listsIn(Text, Kind.Installs), File.Path))
        return Path;
    }
  return "";
}

} // namespace cutidy
