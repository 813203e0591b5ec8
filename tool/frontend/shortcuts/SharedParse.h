// Reads the headers with which several units begin only once.
//
// The units' leading includes form a tree. One worker walks it: it parses the
// headers on the way to a branch, and forks for each side. At a leaf the unit's
// own file takes the place of an empty main file, and its includes of the
// headers that have been read are passed over. So the parser gets the tokens
// that it would have got for that unit alone, in the same order.
#pragma once

#include "tool/project/TranslationUnit.h"
#include "tool/scan/LeadingIncludes.h"
#include "tool/support/Subprocess.h"
#include "clang/Lex/Preprocessor.h"

namespace cutidy {

struct SharingUnit {
  const TranslationUnit *Input = nullptr;
  std::vector<LeadingInclude> Leading;
};

class SharedParse {
public:
  /// \p Units have the same command but for the file, and are sorted by their
  /// leading includes.
  SharedParse(llvm::ArrayRef<SharingUnit> Units, const ResourceLimits &Limits);

  /// The unit to parse, in a worker. It has the empty main file at first, and
  /// becomes one of the units during the parse.
  const TranslationUnit &input() const { return Input; }

  /// Call once the preprocessor exists, before it starts.
  void attachTo(clang::Preprocessor &Reader);

  /// Returns which unit this process has parsed. Returns nothing if the unit
  /// did not begin as predicted, and has to be parsed alone.
  std::optional<size_t> parsedUnit() const;
  /// Whether the text that is being read comes before a header that was read
  /// early.
  bool isCatchingUp() const { return !Awaited.empty(); }

private:
  class Callbacks;
  /// A header that has been read ahead of the directive that includes it.
  struct EarlyHeader {
    /// Its index among the leading includes.
    unsigned Index = 0;
    clang::OptionalFileEntryRef File;
    clang::SrcMgr::CharacteristicKind Kind = clang::SrcMgr::C_User;
    bool HadPragmaOnce = false;
  };

  bool goesOn(const SharingUnit &Unit) const;
  void advance();
  void readHeadersUpTo(size_t End);
  void enterMainFile();
  bool hasSeenEnclosingFile(size_t End) const;
  void awaitHeadersFrom(unsigned First);
  void noteSkipped(clang::FileEntryRef File,
                   clang::SrcMgr::CharacteristicKind Kind);

  const llvm::ArrayRef<SharingUnit> All;
  const ResourceLimits Limits;
  TranslationUnit Input;
  clang::Preprocessor *PP = nullptr;

  /// The units that this process can still become.
  llvm::ArrayRef<SharingUnit> Units;
  /// The number of their leading includes that have been read.
  size_t Depth = 0;
  /// Those of them whose includer has not been entered.
  std::vector<EarlyHeader> Early;
  /// Those whose directive is in the files that are being read now.
  std::vector<EarlyHeader> Awaited;
  /// The text in memory that includes the headers which are being read now.
  clang::FileID Directives;
  bool IsInMainFile = false;
};

} // namespace cutidy
