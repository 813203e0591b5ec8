// What a file's tokens say about it, in every #if branch and without parsing.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cutidy {

struct Include {
  std::string Name;
  bool IsAngled = false;
  /// Under an #if other than the file's include guard.
  bool IsConditional = false;
};

struct Traits {
  /// A name or header of a GPU library, or CUDA's syntax.
  bool MentionsGpu = false;
  /// A launch, or what looks like a call to a GPU library.
  bool HasSites = false;
  bool CallsRuntime = false;
  bool IncludesRuntime = false;
  /// A launch or a kernel.
  bool NeedsCuda = false;
  bool NeedsCxx20 = false;

  void add(const Traits &Other) {
    MentionsGpu |= Other.MentionsGpu;
    HasSites |= Other.HasSites;
    CallsRuntime |= Other.CallsRuntime;
    IncludesRuntime |= Other.IncludesRuntime;
    NeedsCuda |= Other.NeedsCuda;
    NeedsCxx20 |= Other.NeedsCxx20;
  }
};

struct SourceOutline {
  std::vector<Include> Includes;
  Traits Has;
  bool DefinesMain = false;
};

SourceOutline outlineOf(std::string Text);

} // namespace cutidy
