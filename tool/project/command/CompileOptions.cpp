#include "tool/project/command/CompileOptions.h"

#include "tool/project/command/HostOptions.h"
#include "tool/project/command/NvccOptions.h"
#include "tool/project/command/OptionsFiles.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cutidy {

Language languageOf(StringRef File, const CompileOptions &Options) {
  if (Options.Source != Language::ByExtension)
    return Options.Source;
  if (platformOfExtension(File))
    return Language::Gpu;
  StringRef Extension = sys::path::extension(File);
  if (Extension == ".c" && !Options.IsCxxDriver)
    return Language::C;
  return Options.CompilesCxxAsGpu ? Language::Gpu : Language::Cxx;
}

const Platform *platformOfLanguage(StringRef Name) {
  for (const Platform *Gpu : platforms())
    if (Name == Gpu->Language.ClangName || Name == Gpu->Language.VendorName)
      return Gpu;
  return nullptr;
}

/// Returns the platform whose own compiler \p Program is or wraps, or null.
static const Platform *platformOfCompiler(StringRef Program) {
  for (const Platform *Gpu : platforms())
    if (Program.contains(Gpu->Compiler.Name))
      return Gpu;
  return nullptr;
}

/// Returns the platform as whose dialect \p Program compiles C++ files when it
/// is given \p Arguments, or null.
static const Platform *
platformOfDialectCompiler(StringRef Program, ArrayRef<std::string> Arguments) {
  auto IsGiven = [&](StringRef Switch) {
    return any_of(Arguments, [&](StringRef Argument) {
      return Argument.split('=').first == Switch;
    });
  };
  for (const Platform *Gpu : platforms())
    for (const DialectCompiler &Compiler : Gpu->Compiler.DialectCompilers)
      if (Program == Compiler.Name &&
          (Compiler.Switches.empty() || any_of(Compiler.Switches, IsGiven)))
        return Gpu;
  return nullptr;
}

/// Returns the options in \p Variable, as the words before the compiler set it
/// or else as the environment does.
static std::vector<std::string>
optionsInVariable(StringRef Variable, ArrayRef<std::string> Launchers) {
  if (Variable.empty())
    return {};
  for (StringRef Word : reverse(Launchers))
    if (Word.consume_front(Variable) && Word.consume_front("="))
      return splitWords(Word);
  return splitWords(sys::Process::GetEnv(Variable).value_or(""));
}

static StringRef programName(StringRef Path) {
  StringRef Name = sys::path::filename(Path, sys::path::Style::windows);
  Name.consume_back_insensitive(".exe");
  return Name;
}

static bool isLauncher(StringRef Argument) {
  bool SetsVariable = !Argument.starts_with("-") && Argument.contains('=') &&
                      !Argument.split('=').first.contains('/');
  return SetsVariable ||
         is_contained({"ccache", "sccache", "distcc", "icecc", "buildcache",
                       "gomacc", "env", "time", "nice"},
                      programName(Argument));
}

/// Finds the compiler, also behind a launcher that has no known name.
static size_t compilerIndex(ArrayRef<std::string> Command) {
  size_t Index = 0;
  while (Index + 1 < Command.size() && isLauncher(Command[Index]))
    ++Index;
  for (size_t Next = Index;
       Next < Command.size() && !StringRef(Command[Next]).starts_with("-");
       ++Next)
    if (StringRef Name = programName(Command[Next]);
        (platformOfCompiler(Name) &&
         platformOfCompiler(Name)->Compiler.Name == Name) ||
        platformOfDialectCompiler(Name, Command))
      return Next;
  return Index;
}

/// Whether \p Option points to the built-in headers as `cutidy compdb` saves
/// them. They would be read twice.
static bool namesSavedHeaders(const Flag &Option) {
  static const Regex Saved(
      ("/" + SavedHeadersPrefix + "[0-9a-f]{12,16}/").str());
  return Option.hasPath() && Saved.match(Option.Value);
}

Expected<CompileOptions> readCommand(ArrayRef<std::string> Command,
                                     StringRef Directory) {
  if (Command.empty())
    return createStringError("the command is empty");
  ArrayRef<std::string> Launchers = Command.take_front(compilerIndex(Command));
  Command = Command.drop_front(Launchers.size());
  StringRef Program = Command.front();
  StringRef Name = programName(Program);

  CompileOptions Options;
  if (const Platform *Gpu = platformOfDialectCompiler(Name, Command)) {
    Options.Gpu = Gpu->Id;
    Options.CompilesCxxAsGpu = true;
  }
  std::vector<std::string> Words = Command.drop_front();
  const Platform *Vendor = platformOfCompiler(Name);
  if (Vendor) {
    Options.Gpu = Vendor->Id;
    Options.ToolkitHint = Program.contains('/')
                              ? absolutePath(Program, Directory)
                              : Program.str();
    Words = optionsInVariable(Vendor->Compiler.PrependVariable, Launchers);
    append_range(Words, Command.drop_front());
    append_range(Words,
                 optionsInVariable(Vendor->Compiler.AppendVariable, Launchers));
    if (!Vendor->Compiler.RunsClang) {
      if (Error Failure = addOptions(Words, Directory, Options))
        return Failure;
      return Options;
    }
    Options.CompilesCxxAsGpu = true;
  }
  Options.WrittenFor = Vendor || Name.contains("clang") ? CompilerKind::Clang
                                                        : CompilerKind::Gcc;
  Options.IsCxxDriver = Name.contains("++") || Name.ends_with("cxx");
  if (auto [Family, Version] = Name.rsplit('-');
      Family.ends_with("gcc") || Family.ends_with("g++"))
    Version.consumeInteger(10, Options.GccMajor);
  auto Arguments = expandOptionsFiles(Words, Directory, Options.MissingFiles);
  if (!Arguments)
    return Arguments.takeError();
  bool IsCl = Name == "cl" || Name.starts_with("clang-cl") ||
              is_contained(*Arguments, "--driver-mode=cl");
  readHostOptions(*Arguments, Directory, Options,
                  IsCl ? OptionStyle::Cl : OptionStyle::Gnu);
  // Such a prelude makes Clang act as the vendor's compiler.
  if (any_of(Options.Flags, [](const Flag &Option) {
        return Option.isForcedFile() && namesSavedHeaders(Option);
      }))
    Options.WrittenFor = CompilerKind::Vendor;
  erase_if(Options.Flags, namesSavedHeaders);
  return Options;
}

Error addOptions(ArrayRef<std::string> Arguments, StringRef Directory,
                 CompileOptions &Options) {
  auto Expanded =
      expandOptionsFiles(Arguments, Directory, Options.MissingFiles);
  if (!Expanded)
    return Expanded.takeError();
  readNvccOptions(*Expanded, Directory, Options);
  return Error::success();
}

} // namespace cutidy
