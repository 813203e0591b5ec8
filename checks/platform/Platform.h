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
  /// The macros or functions that launch a kernel as `<<<...>>>` does. The
  /// kernel is their first argument.
  NameList Launchers;
  /// The comment with which a tool begins a file that it has translated from
  /// another dialect.
  llvm::StringRef TranslationMark;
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
  /// Whether it only runs Clang, and so takes Clang's options. It then compiles
  /// C++ files as the dialect.
  bool RunsClang = false;
  /// The prefix of the names of its intermediate files, if it has one.
  llvm::StringRef TemporaryPrefix;
  /// The macro that it defines in files of the platform's dialect.
  llvm::StringRef LanguageMacro;
  /// The macro that it defines for relocatable device code.
  llvm::StringRef RelocatableCodeMacro;
  /// The macros to define when there is no real compile command. Some headers
  /// need them, and they harm none.
  NameList PermissiveMacros;
  /// The macros with which a command for any compiler selects the platform.
  NameList SelectingMacros;
  /// The built-in header that imitates it at the top of each unit, if any.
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
  /// A subfolder of that folder which may be on the include path too.
  llvm::StringRef ExtraIncludeFolder;
  /// The environment variables that name a toolkit.
  NameList Variables;
  /// The folders to search, in order. A final `*` stands for a version number.
  NameList UsualRoots;
  /// Where the set-up scripts put one, relative to cutidy's program folder.
  NameList BundledRoots;
  /// The option with which a user names a toolkit.
  llvm::StringRef PathOption;
  /// The advice for a user who named a wrong folder.
  llvm::StringRef WrongPathAdvice;
  /// The built-in toolkit's folder among the built-in headers, and the major
  /// version that it imitates.
  llvm::StringRef BuiltinFolder;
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
  /// The words by which a project's macro, such as USE_CUDA, refers to it.
  NameList MacroWords;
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
  /// Where this macro is less than FirstToKeepLastError, each runtime call and
  /// each launch overwrites the last error, even with a success.
  llvm::StringRef MajorVersionMacro;
  unsigned FirstToKeepLastError = 0;

  /// Whether one of the words of \p Macro refers to this platform.
  bool isNamedIn(llvm::StringRef Macro) const;
  /// Whether \p Header is RuntimeHeader, or a part of it with a longer name.
  bool isRuntimeHeader(llvm::StringRef Header) const {
    return Header.starts_with(RuntimeHeader.rsplit('.').first);
  }
};

llvm::ArrayRef<const Platform *> platforms();

const Platform &platform(PlatformId Id);

/// Returns the platform to assume when nothing says which one the code is for.
const Platform &defaultPlatform();

/// Returns the platform whose dialect the extension of \p Path stands for, or
/// null.
const Platform *platformOfExtension(llvm::StringRef Path);

/// Returns the platform that \p Header belongs to, going by its name as an
/// #include spells it. Returns null if it belongs to none, or to all.
const Platform *platformOfHeader(llvm::StringRef Header);

/// Whether \p Name is the GetLastError or the PeekLastError of any platform.
bool isLastErrorFunction(llvm::StringRef Name);

/// Whether \p Name is among the Launchers of any platform.
bool isLauncherName(llvm::StringRef Name);

/// Returns the platform that a definition of \p Macro selects, or null.
const Platform *platformSelectedBy(llvm::StringRef Macro);

/// Whether \p Macro belongs to the compiler or a library, by its underscore.
/// Projects do give such a name to a switch like `_WITHGPU`.
bool isReservedMacro(llvm::StringRef Macro);

} // namespace cutidy
