#include "tool/project/CMakeBuild.h"
#include "tool/support/Files.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cutidy {

using Words = llvm::SmallVector<StringRef>;

static std::string withoutComments(StringRef Text) {
  std::string Code;
  Words Lines;
  llvm::SplitString(Text, Lines, "\r\n");
  for (StringRef Line : Lines)
    Code += (Line.split('#').first + " ").str();
  return Code;
}

/// Returns the sources of the shared libraries that \p Folder defines. Every
/// branch of an if() counts, and a variable has all the values it was given.
static std::vector<CMakeBuild::Source> sourcesIn(StringRef Code,
                                                 StringRef Folder) {
  std::vector<CMakeBuild::Source> Sources;
  llvm::StringMap<llvm::SetVector<StringRef>> Variables;
  for (StringRef Command : llvm::split(Code, ')')) {
    auto [Head, List] = Command.split('(');
    std::string Name = Head.trim().lower();
    Words Written, Arguments;
    llvm::SplitString(List, Written, " \t\r\"");
    for (StringRef Word : Written)
      if (auto Variable = Variables.find(Word.trim("${}"));
          Word.starts_with("${") && Variable != Variables.end())
        llvm::append_range(Arguments, Variable->second);
      else
        Arguments.push_back(Word);
    if (Arguments.size() < 2)
      continue;
    if (Name == "set")
      Variables[Arguments[0]].insert_range(llvm::drop_begin(Arguments));
    else if (llvm::is_contained({"APPEND", "GLOB", "GLOB_RECURSE"},
                                Arguments[0]))
      Variables[Arguments[1]].insert_range(llvm::drop_begin(Arguments, 2));
    else if (StringRef(Name).ends_with("add_library") &&
             llvm::is_contained({"SHARED", "MODULE"}, Arguments[1]))
      for (StringRef Path : llvm::drop_begin(Arguments, 2))
        // A variable at the start is taken to stand for this folder.
        Sources.push_back(
            {Arguments[0].str(),
             absolutePath(Path.contains("}/") ? Path.split("}/").second : Path,
                          Folder)});
  }
  return Sources;
}

llvm::SmallVector<const CMakeBuild::Script *>
CMakeBuild::scriptsAbove(StringRef File) {
  llvm::SmallVector<const Script *> Scripts;
  for (StringRef Folder = llvm::sys::path::parent_path(File);
       !Folder.empty() && isWithin(Folder, Root);
       Folder = llvm::sys::path::parent_path(Folder)) {
    auto [Entry, IsNew] = ByFolder.try_emplace(Folder);
    Script &Read = Entry->second;
    if (IsNew) {
      Read.Code =
          withoutComments(llvm::expectedToOptional(
                              readText((Folder + "/CMakeLists.txt").str(), MiB))
                              .value_or(""));
      Read.SharedSources = sourcesIn(Read.Code, Folder);
    }
    Scripts.push_back(&Read);
  }
  return Scripts;
}

bool CMakeBuild::buildsWithout(StringRef File, const Framework &Known) {
  auto Lists = [&](const Script *Above) {
    return namesFile(Above->Code, File);
  };
  auto MentionsFramework = [&](const Script *Above) {
    return llvm::any_of(Known.HeaderPrefixes, [&](StringRef Prefix) {
      return StringRef(Above->Code)
          .contains_insensitive(Prefix.split('/').first);
    });
  };
  llvm::SmallVector<const Script *> Scripts = scriptsAbove(File);
  return llvm::any_of(Scripts, Lists) &&
         llvm::none_of(Scripts, MentionsFramework);
}

std::optional<std::string> CMakeBuild::libraryOf(StringRef File) {
  for (const Script *Above : scriptsAbove(File))
    for (const auto &[Library, Pattern] : Above->SharedSources) {
      auto Glob =
          Pattern.find('*') == std::string::npos
              ? std::nullopt
              : llvm::expectedToOptional(llvm::GlobPattern::create(Pattern));
      if (Glob ? Glob->match(File) : Pattern == File)
        return Library;
    }
  return std::nullopt;
}

} // namespace cutidy
