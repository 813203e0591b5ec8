// Holds all that Clang needs in order to see a file as its own compiler does.
//
// A command stays in this form from the database to the parse. Only arguments()
// turns it into strings, and nothing reads those strings back.
#pragma once

#include "checks/platform/Platform.h"
#include "tool/project/command/CompileOptions.h"
#include "tool/scan/DependencyScanner.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// The folder of the built-in headers. It exists only in the file system that
/// fileSystemWithBuiltins() returns.
constexpr llvm::StringLiteral BuiltinFolder = "/cutidy-builtin";

/// Two commands are equal if they give the same parse.
struct CompileCommand {
  /// The path with links unresolved, since includes are found relative to it.
  std::string File;
  /// This is never ByExtension.
  Language Source = Language::Cxx;
  PlatformId Gpu = defaultPlatform().Id;
  /// Whether Clang has to imitate the vendor's compiler.
  bool IsForVendorCompiler = false;
  /// The version of the GCC that compiles the host code, or 0 if it is not GCC.
  unsigned GccMajor = 0;
  std::string Standard;
  /// These name no folder of any toolkit.
  std::vector<Flag> Flags;
  DeviceOptions Device;
  Toolkit Installed;
  /// Whether it has -shared.
  bool IsShared = false;
  /// Its -W options, if they make any warning an error. A parse has them only
  /// with HeedsWarnings, since they matter to nothing but fixes.
  std::vector<std::string> Warnings;
  bool HeedsWarnings = false;

  /// Returns the name of the shared library that the file is built for, which
  /// is "" if it is not known.
  std::optional<std::string> sharedLibrary() const;

  bool isGpuLanguage() const { return Source == Language::Gpu; }
  /// Whether the unit begins with the platform's built-in prelude.
  bool hasPrelude() const {
    return isGpuLanguage() && IsForVendorCompiler &&
           !platform(Gpu).Compiler.Prelude.empty();
  }

  /// Returns a whole command line for Clang's driver, with the file last.
  std::vector<std::string> arguments() const;

  /// \p Directory is the command's working directory.
  ScanInput scanInput(llvm::StringRef Directory) const;

  bool operator==(const CompileCommand &) const = default;
};

/// Returns the command for \p File. It drops the options that do not apply to
/// the file, and decides those that \p Options leave open, such as the
/// language.
CompileCommand makeCommand(llvm::StringRef File, const CompileOptions &Options,
                           const Toolkit &Installed);

} // namespace cutidy
