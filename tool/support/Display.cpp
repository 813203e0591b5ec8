#include "tool/support/Display.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"
#include <filesystem>

namespace cutidy {

std::string printable(llvm::StringRef Text) {
  std::string Result;
  for (const llvm::UTF8 *At = Text.bytes_begin(); At != Text.bytes_end();) {
    const llvm::UTF8 *Next = At;
    llvm::UTF32 Character = 0;
    if (llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Character,
                                  llvm::strictConversion) !=
        llvm::conversionOK) {
      Result += llvm::formatv("<{0:X-2}>", static_cast<unsigned>(*At++));
      continue;
    }
    if (Character == '\t')
      Result += "    ";
    else if (llvm::sys::unicode::isPrintable(Character))
      Result.append(At, Next);
    else
      Result += llvm::formatv("<U+{0:X-4}>", Character);
    At = Next;
  }
  return Result;
}

std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder) {
  std::string Relative =
      std::filesystem::path(Path.str()).lexically_relative(Folder.str());
  return Relative.empty() ? Path.str() : Relative;
}

std::string displayPath(llvm::StringRef Path) {
  static const std::string WorkingDirectory = [] {
    llvm::SmallString<256> Folder;
    return llvm::sys::fs::real_path(".", Folder) ? "" : std::string(Folder);
  }();
  return printable(relativePath(Path, WorkingDirectory));
}

std::string unicodePath(llvm::StringRef Path) {
  const llvm::UTF8 *At = Path.bytes_begin();
  return llvm::isLegalUTF8String(&At, Path.bytes_end()) ? Path.str()
                                                        : printable(Path);
}

std::string counted(size_t Count, llvm::StringRef Noun,
                    llvm::StringRef Plural) {
  std::string Number = std::to_string(Count) + " ";
  if (Count == 1)
    return Number + Noun.str();
  return Number + (Plural.empty() ? Noun.str() + "s" : Plural.str());
}

std::string abbreviatedList(llvm::ArrayRef<std::string> Names,
                            std::string (*Show)(llvm::StringRef)) {
  std::string Text =
      llvm::join(llvm::map_to_vector(Names.take_front(MaxNamed), Show), ", ");
  if (Names.size() > MaxNamed)
    Text += " and " + llvm::utostr(Names.size() - MaxNamed) + " more";
  return Text;
}

} // namespace cutidy
