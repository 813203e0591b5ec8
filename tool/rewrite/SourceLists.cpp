#include "tool/rewrite/SourceLists.h"
#include "checks/platform/Frameworks.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/SetVector.h"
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

/// Whether \p List has a path that ends in the name of \p File.
static bool namesFile(StringRef List, StringRef File) {
  auto IsInName = [](char Char) {
    return llvm::isAlnum(Char) || Char == '_' || Char == '-' || Char == '*';
  };
  StringRef Name = llvm::sys::path::filename(File);
  for (size_t At = 0; (At = List.find(Name, At)) != StringRef::npos; ++At)
    if (llvm::none_of(List.take_front(At).take_back(), IsInName) &&
        llvm::none_of(List.substr(At + Name.size(), 1), IsInName))
      return true;
  return false;
}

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

/// Returns a CMakeLists.txt that names \p File, if neither it nor one above it
/// names \p Known. Else returns "".
static std::string buildThatLacks(const Framework &Known, StringRef File,
                                  StringRef Root) {
  std::string Build;
  for (StringRef Folder = llvm::sys::path::parent_path(File);
       !Folder.empty() && isWithin(Folder, Root);
       Folder = llvm::sys::path::parent_path(Folder)) {
    std::string Path = (Folder + "/CMakeLists.txt").str();
    std::string Text =
        llvm::expectedToOptional(readText(Path, MiB)).value_or("");
    if (llvm::any_of(Known.HeaderPrefixes, [&](StringRef Prefix) {
          return StringRef(Text).contains_insensitive(Prefix.split('/').first);
        }))
      return "";
    if (namesFile(Text, File))
      Build = Path;
  }
  return Build;
}

void keepToFrameworksOfBuild(FileFixes &File, StringRef Root) {
  auto ForeignIn = [](const Fix *Candidate) {
    return Candidate->Usage.NeedsNeighbour
               ? frameworkOfCheck(Candidate->CheckName)
               : nullptr;
  };
  llvm::SmallSetVector<const Framework *, 2> Foreign;
  for (const FixAttempt &Attempt : File.Attempts)
    Foreign.insert_range(llvm::map_range(Attempt.Candidates, ForeignIn));
  Foreign.remove(nullptr);
  for (const Framework *Known : Foreign)
    if (std::string Build = buildThatLacks(*Known, File.Path, Root);
        !Build.empty())
      File.dropCandidates(
          [&](const Fix *Candidate) { return ForeignIn(Candidate) == Known; },
          displayPath(Build) +
              " builds the file without the check's framework");
}

} // namespace cutidy
