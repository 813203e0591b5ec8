// Represents a compiler option that changes how a file is preprocessed or
// parsed.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cutidy {

struct Flag {
  enum KindType : uint8_t {
    /// -D, with NAME or NAME=VALUE, and -U.
    Define,
    Undefine,
    /// -iquote, -I, -isystem and -idirafter, with an absolute path.
    QuoteFolder,
    Folder,
    SystemFolder,
    /// A folder with a framework's headers, which is given with -isystem.
    FrameworkFolder,
    AfterFolder,
    /// -include and -imacros, with a path or the name of a header.
    ForcedInclude,
    ForcedMacros,
    Sysroot,
    /// Headers whose names have this prefix are never system headers.
    UserHeaderPrefix,
    /// Any other option, as Clang spells it.
    Other,
  };
  KindType Kind = Other;
  std::string Value;

  bool isMacro() const { return Kind == Define || Kind == Undefine; }
  bool isIncludeFolder() const {
    return Kind >= QuoteFolder && Kind <= AfterFolder;
  }
  bool isForcedFile() const {
    return Kind == ForcedInclude || Kind == ForcedMacros;
  }
  bool hasPath() const {
    return isIncludeFolder() || isForcedFile() || Kind == Sysroot;
  }

  llvm::StringRef macroName() const {
    return llvm::StringRef(Value).take_front(Value.find_first_of("=("));
  }

  /// Returns the body that a Define gives its macro.
  llvm::StringRef macroValue() const {
    return llvm::is_contained(Value, '=')
               ? llvm::StringRef(Value).split('=').second
               : "1";
  }

  /// Appends the option to a command line for Clang.
  void appendTo(std::vector<std::string> &Arguments) const;

  auto operator<=>(const Flag &) const = default;
};

} // namespace cutidy
