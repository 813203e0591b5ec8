#include "tool/rewrite/BriefHeader.h"
#include "checks/model/EmbeddedFile.h"
#include "checks/platform/Libraries.h"
#include "checks/source/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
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
  std::vector<StringRef> Words = wordsIn(Text);
  return {Words.begin(), Words.end()};
}

static std::string macroOf(StringRef Paragraph) {
  StringRef Rest = Paragraph.split("#define ").second;
  return Rest.take_front(Rest.find_first_of("( ")).str();
}

/// Returns the paragraphs of the files \p Names, in that order.
static std::string briefFiles(llvm::ArrayRef<StringRef> Names) {
  std::string Text;
  for (StringRef Name : Names)
    for (const EmbeddedFile &File : embeddedBriefHeaders())
      if (File.Name == Name)
        Text += (File.Text + "\n").str();
  return Text;
}

static std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  return llvm::join(llvm::split(Text, Old), New);
}

/// Whether zero is the only status that a fixed call may have. A fix is never
/// for a call that is asked whether the device is ready.
static bool failsUnlessZero(const Library *Lib) {
  return Lib->isRuntime() || (Lib->Benign.empty() && !Lib->FailuresAreNegative);
}

/// Returns all the macros for the libraries whose success is among \p Names.
static std::string macrosFor(const std::set<std::string> &Names) {
  llvm::SmallVector<const Library *> Libraries;
  llvm::SetVector<StringRef> Successes;
  for (const Library &Lib : knownLibraries())
    if (Names.contains(Lib.Success.str()) && Successes.insert(Lib.Success))
      Libraries.push_back(&Lib);
  bool IsAlone = Libraries.size() == 1;
  // Only its own macros are quiet about a driver that has shut down.
  if (IsAlone && Libraries.front()->Kind == LibraryKind::Driver)
    return briefFiles({"driver.h", "reactions.h"});
  if (Libraries.empty() || !llvm::all_of(Libraries, failsUnlessZero))
    return "";
  std::string Macros;
  if (auto Runtime = llvm::find_if(Libraries, std::mem_fn(&Library::isRuntime));
      Runtime != Libraries.end())
    Macros =
        replaced(briefFiles({IsAlone ? "runtime.h" : "mixed.h", "launches.h"}),
                 findLibrary("runtime")->Prefix, (*Runtime)->Prefix);
  else
    Macros = briefFiles({"libraries.h", "reactions.h"});
  return replaced(Macros, "@SUCCESS@", llvm::join(Successes, " or "));
}

std::optional<std::string> briefHeaderWith(const std::set<std::string> &Names) {
  std::string Macros = macrosFor(Names), Text;
  auto Paragraphs =
      llvm::to_vector(llvm::split(StringRef(Macros).trim(), "\n\n"));
  std::set<std::string> Needed = Names;
  // A paragraph only uses those above it.
  for (StringRef Paragraph : llvm::reverse(Paragraphs))
    if (Needed.contains(macroOf(Paragraph))) {
      Needed.merge(wordsOf(Paragraph));
      Text.insert(0, ("\n" + Paragraph + "\n").str());
    }
  if (Text.empty() || !std::ranges::includes(wordsOf(Text), Names))
    return std::nullopt;
  return Heading.str() + Text;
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
