#include "tool/rewrite/BriefHeader.h"
#include "checks/model/EmbeddedFile.h"
#include "checks/platform/Libraries.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cutidy {

llvm::ArrayRef<EmbeddedFile> embeddedBriefHeaders();

// A copy is recognised by its text, so neither this nor a paragraph may change.
constexpr llvm::StringLiteral Heading =
    "/* Error checks for the places that this project's own do not fit.\n"
    " * Written by cutidy, and free to change. SPDX-License-Identifier: MIT-0 "
    "*/\n"
    "#pragma once\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n";

static std::set<std::string> wordsOf(StringRef Text) {
  auto IsLetter = [](char Char) { return llvm::isAlnum(Char) || Char == '_'; };
  std::set<std::string> Words;
  while (!(Text = Text.drop_until(IsLetter)).empty()) {
    Words.emplace(Text.take_while(IsLetter));
    Text = Text.drop_while(IsLetter);
  }
  return Words;
}

static std::string macroOf(StringRef Paragraph) {
  StringRef Rest = Paragraph.split("#define ").second;
  return Rest.take_front(Rest.find_first_of("( ")).str();
}

std::optional<std::string> briefHeaderWith(const std::set<std::string> &Names) {
  for (const EmbeddedFile &File : embeddedBriefHeaders()) {
    auto Paragraphs = llvm::to_vector(llvm::split(File.Text.trim(), "\n\n"));
    std::set<std::string> Needed = Names;
    std::string Text;
    // A paragraph only uses those above it.
    for (StringRef Paragraph : llvm::reverse(Paragraphs))
      if (Needed.contains(macroOf(Paragraph))) {
        Needed.merge(wordsOf(Paragraph));
        Text.insert(0, ("\n" + Paragraph + "\n").str());
      }
    if (std::ranges::includes(wordsOf(Text), Names))
      return Heading.str() + Text;
  }
  return std::nullopt;
}

std::optional<std::set<std::string>> namesOfBriefHeader(StringRef Text) {
  // Git may have checked the copy out with other line ends.
  std::string Plain = Text.str();
  llvm::erase(Plain, '\r');
  std::set<std::string> Names = wordsOf(Plain);
  std::erase_if(Names, [](StringRef Name) {
    return !Name.starts_with("CUTIDY_") &&
           llvm::none_of(knownLibraries(), [&](const Library &Lib) {
             return Lib.Success == Name;
           });
  });
  return briefHeaderWith(Names) == Plain ? std::optional(Names) : std::nullopt;
}

} // namespace cutidy
