#include "checks/fixes/FolderHabits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace cutidy {

FolderHabits::FolderHabits(llvm::ArrayRef<ProjectUnit> Units) {
  for (const ProjectUnit &Unit : Units)
    if (Unit.IsRequested)
      for (const InputFile &Input : Unit.Result->Inputs)
        if (!Input.IsSystem)
          Requested.insert(Input.Path);
}

const std::string &FolderHabits::textBeside(StringRef File) {
  // This much shows a habit, and keeps an editor quick in a huge folder.
  constexpr size_t MaxBytes = 1 << 20;
  namespace fs = llvm::sys::fs;
  StringRef Folder = llvm::sys::path::parent_path(File);
  StringRef Extension = llvm::sys::path::extension(File);
  auto [Entry, IsNew] = Texts.try_emplace({Folder.str(), Extension.str()});
  std::string &Text = Entry->second;
  if (!IsNew)
    return Text;
  std::set<std::string> Others;
  std::error_code Failure;
  for (fs::directory_iterator Next(Folder, Failure), End;
       !Failure && Next != End; Next.increment(Failure))
    if (llvm::sys::path::extension(Next->path()) == Extension &&
        !Requested.contains(Next->path()))
      Others.insert(Next->path());
  for (const std::string &Path : Others)
    if (Text.size() < MaxBytes && fs::is_regular_file(Path))
      if (auto Buffer = llvm::MemoryBuffer::getFile(Path))
        llvm::copy_if((*Buffer)->getBuffer().take_front(MaxBytes),
                      std::back_inserter(Text), std::not_fn(llvm::isSpace));
  return Text;
}

unsigned FolderHabits::countOf(StringRef Form, StringRef File) {
  // The last word of a form is its text, in which `@` stands for what varies.
  StringRef Pattern = Form.rsplit(' ').second;
  StringRef Start = Pattern.split('@').first, End = Pattern.rsplit('@').second;
  if (Start.empty())
    return 0;
  const std::string &Text = textBeside(File);
  auto [Entry, IsNew] = Counts.try_emplace({&Text, Pattern.str()});
  if (IsNew)
    for (size_t At = 0; (At = Text.find(Start, At + 1)) != std::string::npos;)
      Entry->second +=
          StringRef(";{}").contains(Text[At - 1]) &&
          StringRef(Text).substr(At).split(';').first.ends_with(End);
  return Entry->second;
}

} // namespace cutidy
