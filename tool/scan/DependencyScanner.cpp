#include "tool/scan/DependencyScanner.h"
#include "tool/scan/SourceOutline.h"
#include "tool/scan/StandardHeaders.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::ArrayRef;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace cutidy {

ScannedFile::ScannedFile(StringRef Path,
                         const std::optional<std::string> &Contents)
    : Path(Path), Text(Contents.value_or("")),
      Directives(Contents && !StringRef(Text).contains('\0')
                     ? directivesOf(Text)
                     : std::nullopt) {}

bool ScannedFile::mentionsGpu() const {
  if (!MentionsGpu)
    MentionsGpu = outlineOf(Text).Has.MentionsGpu;
  return *MentionsGpu;
}

const std::vector<IdentifierUse> &ScannedFile::identifierUses() const {
  if (!IdentifierUses)
    IdentifierUses = identifierUsesIn(Text);
  return *IdentifierUses;
}

bool DependencyScan::mayHaveGpuCode() const {
  return Command.IsCuda || IsIncomplete || MayIncludeToolkit ||
         llvm::any_of(Files, std::mem_fn(&ScannedFile::mentionsGpu));
}

/// Follows every #include, and keeps track of which ones are likely active.
class IncludeWalk {
public:
  IncludeWalk(DependencyScanner &Files, DependencyScan &Result)
      : Files(Files), Result(Result), Command(Result.Command) {
    Defined = {"__GNUC__", "__clang__", "__linux__", "__linux", "__unix__"};
    Defined.insert_range(Command.Defined);
    if (Command.Shared.front() != "clang")
      Defined.insert("__cplusplus");
  }

  void run(const TranslationUnit &Input) {
    for (const std::string &Name : Command.Forced)
      include("\"" + Name + "\"", Input.Directory, /*IsLikely=*/true);
    Result.IsIncomplete |= !enter(Input.Arguments.back(), /*IsLikely=*/true);
  }

private:
  struct Branch {
    bool IsLikely = false;
    /// The #if is likely reached, and no branch so far can have been taken.
    bool IsOpen = false;
  };

  /// Returns whether the file exists.
  bool enter(StringRef Path, bool IsLikely) {
    constexpr unsigned MaxDepth = 200;
    const ScannedFile *File = Files.fileAt(Path);
    if (!File)
      return false;
    bool IsNew = Seen.insert(File).second;
    if (IsNew)
      Result.Files.push_back(File);
    if (!File->Directives || Depth == MaxDepth) {
      Result.IsIncomplete = true;
    } else if (IsLikely ? SeenAsLikely.insert(File).second : IsNew) {
      ++Depth;
      follow(*File->Directives, llvm::sys::path::parent_path(Path), IsLikely);
      --Depth;
    }
    return true;
  }

  void follow(ArrayRef<PlainDirective> Lines, StringRef Folder, bool IsLikely) {
    llvm::SmallVector<Branch> Branches = {{IsLikely}};
    for (const PlainDirective &Line : Lines) {
      IsLikely = Branches.back().IsLikely;
      Result.Pastes |= Line.Pastes;
      if (Line.Kind == PlainDirective::If)
        Branches.push_back({.IsOpen = IsLikely});

      if (Line.Kind == PlainDirective::Include) {
        include(Line.Name, Folder, IsLikely);
      } else if (Line.Kind == PlainDirective::Define && IsLikely) {
        Defined.insert(Line.Name);
      } else if (Line.Kind == PlainDirective::Undefine && IsLikely) {
        Defined.erase(Line.Name);
      } else if (Line.Kind == PlainDirective::If ||
                 Line.Kind == PlainDirective::Else) {
        Truth Value = Branches.back().IsOpen ? evaluate(Line.Condition, Defined)
                                             : Truth::Unknown;
        Branches.back() = {Value == Truth::True, Value == Truth::False};
      } else if (Line.Kind == PlainDirective::End && Branches.size() > 1) {
        Branches.pop_back();
      }
    }
  }

  /// All that have the name, as #include_next reaches the later ones.
  bool enterFrom(ArrayRef<std::string> Folders, StringRef Name, bool IsLikely) {
    bool IsFound = false;
    for (const std::string &Folder : Folders)
      IsFound |= enter((Folder + "/" + Name).str(), IsLikely && !IsFound);
    return IsFound;
  }

  void include(StringRef Spelling, StringRef Folder, bool IsLikely) {
    bool IsQuoted = Spelling.starts_with("\"");
    if (Spelling.size() < 3 || (!IsQuoted && !Spelling.starts_with("<"))) {
      Result.IsIncomplete = true;
      return;
    }
    StringRef Name = Spelling.drop_front().drop_back();
    if (Name.starts_with("/")) {
      enter(Name, IsLikely);
      return;
    }
    if ((IsQuoted && (enter((Folder + "/" + Name).str(), IsLikely) ||
                      enterFrom(Command.QuoteFolders, Name, IsLikely))) ||
        enterFrom(Command.Folders, Name, IsLikely))
      return;

    bool IsToolkit = llvm::any_of(Command.ToolkitFolders, [&](StringRef Home) {
      return Files.isFile((Home + "/" + Name).str());
    });
    Result.MayIncludeToolkit |= IsToolkit;
    if (!IsToolkit && !isStandardHeader(Name)) {
      if (!enterFrom({"/usr/local/include", "/usr/include"}, Name, IsLikely))
        enterFrom(Command.LateFolders, Name, IsLikely);
    } else if (IsLikely) {
      Result.Libraries.insert(Name.str());
    }
  }

  DependencyScanner &Files;
  DependencyScan &Result;
  const CommandParts &Command;
  llvm::DenseSet<StringRef> Defined;
  llvm::SmallPtrSet<const ScannedFile *, 32> Seen, SeenAsLikely;
  unsigned Depth = 0;
};

void DependencyScanner::restart(const Overlay &Unsaved) {
  Scans.clear();
  ByPath.clear();
  Existence.clear();
  Edited.clear();
  for (const auto &File : Unsaved)
    Edited[File.first()] =
        std::make_unique<ScannedFile>(File.first(), File.second);
}

bool DependencyScanner::isFile(StringRef Path) {
  auto [Known, IsNew] = Existence.try_emplace(Path);
  if (IsNew)
    Known->second = fs::is_regular_file(Path);
  return Known->second;
}

static std::optional<std::string> contentsOf(StringRef Path,
                                             const fs::file_status &Status) {
  if (!is_regular_file(Status) || Status.getSize() > MaxSourceSize)
    return std::nullopt;
  auto File = llvm::MemoryBuffer::getFileAsStream(Path);
  return File ? std::optional((*File)->getBuffer().str()) : std::nullopt;
}

const ScannedFile *DependencyScanner::fileAt(StringRef Path) {
  auto [Known, IsNew] = ByPath.try_emplace(Path);
  if (!IsNew)
    return Known->second;
  fs::file_status Status;
  bool Exists = !fs::status(Path, Status) && !is_directory(Status);
  if (!Exists && Edited.empty())
    return nullptr;
  std::string Real = Exists ? realPath(Path) : absolutePath(Path);
  if (auto Unsaved = Edited.find(Real); Unsaved != Edited.end())
    return Known->second = Unsaved->second.get();
  if (!Exists)
    return nullptr;
  // Surveys point to a file, so it is read again only when first reached.
  if (Real != Path) {
    // The call can rehash ByPath, which invalidates Known.
    const ScannedFile *Target = fileAt(Real);
    return ByPath[Path] = Target;
  }

  Version &Stored = OnDisk[Real];
  if (!Stored.File || Stored.Modified != Status.getLastModificationTime() ||
      Stored.Size != Status.getSize())
    Stored = {Status.getLastModificationTime(), Status.getSize(),
              std::make_unique<ScannedFile>(Real, contentsOf(Real, Status))};
  return Known->second = Stored.File.get();
}

const DependencyScan &DependencyScanner::scan(const TranslationUnit &Input) {
  std::unique_ptr<DependencyScan> &Known =
      Scans[Input.Directory + "\n" + llvm::join(Input.Arguments, "\n")];
  if (!Known) {
    Known =
        std::make_unique<DependencyScan>(DependencyScan{CommandParts(Input)});
    IncludeWalk(*this, *Known).run(Input);
  }
  return *Known;
}

} // namespace cutidy
