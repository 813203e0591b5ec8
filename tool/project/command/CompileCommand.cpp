#include "tool/project/command/CompileCommand.h"
#include "tool/project/InstalledGcc.h"
#include "tool/scan/SearchPath.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cutidy {

// Clang makes errors of these, where other compilers at most warn.
constexpr const char *ToleratedInCxx[] = {
    "-Wno-register",
    "-Wno-c++11-narrowing",
    "-Wno-static-float-init",
    "-Wno-reserved-user-defined-literal",
    "-Wno-dynamic-exception-spec",
    "-Wno-invalid-constexpr",
    "-Wno-non-pod-varargs",
    "-Wno-address-of-temporary",
    "-Wno-return-mismatch",
    "-Wno-missing-template-arg-list-after-template-kw"};
constexpr const char *ToleratedInC[] = {
    "-Wno-implicit-function-declaration", "-Wno-implicit-int",
    "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch"};

CompileCommand makeCommand(StringRef File, const CompileOptions &Options,
                           const Toolkit &Installed) {
  CompileCommand Command{.File = File.str(),
                         .Source = languageOf(File, Options),
                         .Gpu = Options.Gpu,
                         .Device = Options.Device,
                         .Installed = Installed,
                         .IsShared = Options.IsShared};
  if (any_of(Options.Warnings,
             [](StringRef Option) { return Option.starts_with("-Werror"); }))
    Command.Warnings = Options.Warnings;
  // GCC cannot compile a GPU dialect, so in that case the flags were borrowed
  // or guessed. Clang's own dialect needs a real toolkit.
  bool RunsClang = platform(Options.Gpu).Compiler.RunsClang;
  Command.IsForVendorCompiler =
      RunsClang || Options.WrittenFor == CompilerKind::Vendor ||
      (Command.isGpuLanguage() &&
       (Options.WrittenFor == CompilerKind::Gcc || Installed.IsBuiltin));
  if (!Command.IsForVendorCompiler)
    Command.Device = {.Macros = Options.Device.Macros};
  if (!Command.isGpuLanguage() || RunsClang)
    Command.Device.Macros.clear();
  bool SetsGccVersion = any_of(Options.Flags, [](const Flag &Option) {
    return Option.isMacro() && Option.macroName() == "__GNUC__";
  });
  if (Options.WrittenFor != CompilerKind::Clang && !SetsGccVersion &&
      !(RunsClang && Command.isGpuLanguage()))
    Command.GccMajor =
        Options.GccMajor ? Options.GccMajor : installedGcc().Major;
  // One set of flags may serve both C and C++ files.
  if (StringRef(Options.Standard).contains("++") !=
      (Command.Source == Language::C))
    Command.Standard = Options.Standard;
  // The headers of two toolkits must not mix.
  copy_if(Options.Flags, std::back_inserter(Command.Flags),
          [](const Flag &Option) {
            return !Option.isIncludeFolder() || !isToolkitFolder(Option.Value);
          });
  return Command;
}

/// Returns the macros that the vendor's compiler defines and Clang does not.
static std::vector<Flag> vendorMacrosOf(const CompileCommand &Command) {
  std::vector<Flag> Flags;
  if (!Command.IsForVendorCompiler)
    return Flags;
  const CompilerTraits &Vendor = platform(Command.Gpu).Compiler;
  if (Command.isGpuLanguage())
    Flags.push_back({Flag::Define, Vendor.LanguageMacro.str()});
  for (const std::string &Macro : Command.Device.Macros)
    Flags.push_back({Flag::Define, Macro});
  for (std::string &Macro : Vendor.Macros(Command.Installed, Command.Device))
    Flags.push_back({Flag::Define, std::move(Macro)});
  return Flags;
}

std::optional<std::string> CompileCommand::sharedLibrary() const {
  // CMake defines this macro for the files of a shared library.
  for (const Flag &Option : Flags)
    if (Option.Kind == Flag::Define && Option.macroName().ends_with("_EXPORTS"))
      return Option.macroName().str();
  return IsShared ? std::optional<std::string>("") : std::nullopt;
}

std::vector<std::string> CompileCommand::arguments() const {
  const Platform &Target = platform(Gpu);
  bool IsC = Source == Language::C;
  std::vector<std::string> Arguments = {IsC ? "clang" : "clang++",
                                        "-fsyntax-only", "-x"};
  if (isGpuLanguage()) {
    Arguments.emplace_back(Target.Language.ClangName);
    std::string Prelude =
        hasPrelude() ? (BuiltinFolder + "/" + Target.Compiler.Prelude).str()
                     : "";
    append_range(Arguments,
                 Target.Compiler.ClangArguments(Installed, Device, Prelude));
  } else {
    Arguments.emplace_back(IsC ? "c" : "c++");
  }
  for (const Flag &Macro : vendorMacrosOf(*this))
    Macro.appendTo(Arguments);
  if (!Standard.empty())
    Arguments.push_back("-std=" + Standard);
  if (HeedsWarnings)
    append_range(Arguments, Warnings);
  append_range(Arguments,
               IsC ? ArrayRef(ToleratedInC) : ArrayRef(ToleratedInCxx));
  for (const Flag &Option : Flags)
    Option.appendTo(Arguments);
  // Naming /usr/include would move it before the C++ library's headers.
  for (const std::string &Folder : Installed.IncludeFolders)
    if (Folder != "/usr/include")
      append_values(Arguments, "-isystem", Folder);
  append_values(Arguments, "-idirafter", (BuiltinFolder + "/gcc").str(), File);
  return Arguments;
}

ScanInput CompileCommand::scanInput(StringRef Directory) const {
  ScanInput Input{File, Directory.str(), vendorMacrosOf(*this),
                  Installed.IncludeFolders, Gpu};
  if (isGpuLanguage() && !hasPrelude())
    Input.Flags.push_back(
        {Flag::Define, "__" + platform(Gpu).Language.ClangName.upper() + "__"});
  for (const char *Macro :
       {"__GNUC__", "__clang__", "__linux__", "__linux", "__unix__"})
    Input.Flags.push_back({Flag::Define, Macro});
  if (Source != Language::C)
    Input.Flags.push_back({Flag::Define, "__cplusplus"});
  append_range(Input.Flags, Flags);
  // /usr/include holds every library of the machine, not only the toolkit.
  erase(Input.ToolkitFolders, "/usr/include");
  return Input;
}

} // namespace cutidy
