// Describes a GPU vendor's programming platform: its language, compiler,
// toolkit and runtime.
//
// The rest of cutidy asks a Platform for every such name and never spells one
// itself, which scripts/lint enforces. Each platform is defined in a file of
// its own, such as Cuda.cpp.
#pragma once

#include "checks/platform/Libraries.h"
#include "checks/platform/Toolkit.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// An index in platforms(), for data that is stored or sent between processes.
enum class PlatformId : uint8_t { Cuda };

using NameList = std::vector<llvm::StringRef>;

/// The platform's dialect of C++.
struct LanguageTraits {
  /// The value of `-x` for Clang, and for the vendor's compiler.
  llvm::StringRef ClangName, VendorName;
  /// Files with these extensions are in the dialect unless a flag says
  /// otherwise.
  llvm::StringRef SourceExtension, HeaderExtension;
  /// The keyword that makes a function a kernel.
  llvm::StringRef KernelKeyword;
  /// The macro that is a positive number while device code is compiled, and is
  /// undefined otherwise.
  llvm::StringRef DeviceMacro;
};

/// The options that decide what device code a command compiles.
struct DeviceOptions {
  /// The architectures in ascending order. 80 stands for sm_80.
  std::vector<unsigned> Architectures;
  /// A name such as "all-major", which each toolkit expands differently.
  std::string ArchitectureSet;
  /// The macros that the vendor's compiler defines for its options. Sorted.
  std::vector<std::string> Macros;

  void addArchitecture(unsigned Number);
  void setMacro(llvm::StringRef Name, bool IsDefined = true);
  bool operator==(const DeviceOptions &) const = default;
};

/// A program that compiles C++ files as the platform's dialect.
struct DialectCompiler {
  llvm::StringRef Name;
  /// It does so only with an option that begins with one of these. If there are
  /// none, it always does.
  NameList Switches;
};

/// The vendor's compiler, and how to make Clang see a file as it does.
struct CompilerTraits {
  llvm::StringRef Name;
  /// The prefix of the names of its intermediate files.
  llvm::StringRef TemporaryPrefix;
  /// The macro that it defines in files of the platform's dialect.
  llvm::StringRef LanguageMacro;
  /// The macro that it defines for relocatable device code.
  llvm::StringRef RelocatableCodeMacro;
  /// The macros to define when there is no real compile command. Some headers
  /// need them, and they harm none.
  NameList PermissiveMacros;
  /// The built-in header that imitates it at the top of each unit.
  llvm::StringRef Prelude;
  /// The environment variables whose options go before and after those of each
  /// command.
  llvm::StringRef PrependVariable, AppendVariable;
  std::vector<DialectCompiler> DialectCompilers;

  /// Returns the macros that it defines in a file of any language, as NAME or
  /// NAME=VALUE.
  std::vector<std::string> (*Macros)(const Toolkit &, const DeviceOptions &);
  /// Returns Clang's options for a file in the platform's dialect. \p Prelude
  /// is the path of the prelude, or empty if the project builds the file with
  /// Clang.
  std::vector<std::string> (*ClangArguments)(const Toolkit &,
                                             const DeviceOptions &,
                                             llvm::StringRef Prelude);
};

/// Where a toolkit is installed, and how to recognise it.
struct ToolkitTraits {
  /// Its main include folder holds all of these. A project may keep a copy of
  /// one of them, but not of all.
  NameList MarkerHeaders;
  /// A subfolder of that folder which is on the include path too.
  llvm::StringRef ExtraIncludeFolder;
  /// The environment variables that name a toolkit.
  NameList Variables;
  /// The folders to search, in order. A final `*` stands for a version number.
  NameList UsualRoots;
  /// Where the set-up scripts put one, relative to cutidy's program folder.
  NameList BundledRoots;
  /// The advice for a user who named a wrong folder.
  llvm::StringRef WrongPathAdvice;
  /// The major version that the built-in toolkit imitates.
  unsigned BuiltinMajor = 0;
  /// Its headers that only include another: the first of each pair is the name,
  /// and the second what it includes.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> BuiltinAliases;

  /// Returns the toolkit that is installed in \p Root, if any.
  std::optional<Toolkit> (*Read)(const std::string &Root);
};

/// What the precompilation of headers needs to know. Each list holds prefixes
/// of names, unless its comment says otherwise.
struct HeaderTraits {
  /// The whole names of the headers that the prelude has already included.
  NameList InPrelude;
  /// Substrings of the names of headers that must be included in the order
  /// written.
  NameList OrderDependent;
  /// The toolkit's C++ utilities, and its far larger algorithm libraries.
  NameList Utilities, Algorithms;
  /// The macros with which projects configure the toolkit's headers.
  NameList ConfigurationMacros;
};

struct Platform {
  PlatformId Id;
  /// For messages: "CUDA".
  llvm::StringRef Name;
  LanguageTraits Language;
  CompilerTraits Compiler;
  ToolkitTraits Installation;
  HeaderTraits Headers;

  /// The library whose last error a launch sets.
  const Library &Runtime;
  llvm::StringRef RuntimeHeader;
  /// The function that returns and clears the last error, and the one that
  /// only returns it.
  llvm::StringRef GetLastError, PeekLastError;
  /// The prefixes of the names that newer toolkits have removed, and that the
  /// built-in headers declare again.
  NameList RemovedPrefixes;
};

llvm::ArrayRef<const Platform *> platforms();

const Platform &platform(PlatformId Id);

/// Returns the platform to assume when nothing says which one the code is for.
const Platform &defaultPlatform();

} // namespace cutidy
