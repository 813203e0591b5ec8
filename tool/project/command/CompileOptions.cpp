#include "tool/project/command/CompileOptions.h"

#include "tool/project/command/HostOptions.h"
#include "tool/project/command/NvccOptions.h"
#include "tool/project/command/OptionsFiles.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {

Language languageOf(StringRef File, const CompileOptions &Options) {
  if (Options.Source != Language::ByExtension)
    return Options.Source;
  StringRef Extension = sys::path::extension(File);
  const LanguageTraits &Dialect = platform(Options.Gpu).Language;
  if (Extension.equals_insensitive(Dialect.SourceExtension) ||
      Extension.equals_insensitive(Dialect.HeaderExtension))
    return Language::Gpu;
  return Extension == ".c" && !Options.IsCxxDriver ? Language::C
                                                   : Language::Cxx;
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
        platformOfCompiler(Name) &&
        platformOfCompiler(Name)->Compiler.Name == Name)
      return Next;
  return Index;
}

Expected<CompileOptions> readCommand(ArrayRef<std::string> Command,
                                     StringRef Directory) {
  if (Command.empty())
    return createStringError("the command is empty");
  Command = Command.drop_front(compilerIndex(Command));
  StringRef Program = Command.front();
  StringRef Name = programName(Program);

  CompileOptions Options;
  if (const Platform *Gpu = platformOfCompiler(Name)) {
    Options.Gpu = Gpu->Id;
    Options.ToolkitHint = Program.contains('/')
                              ? absolutePath(Program, Directory)
                              : Program.str();
    if (Error Failure = addOptions(Command.drop_front(), Directory, Options))
      return Failure;
    return Options;
  }
  Options.WrittenFor =
      Name.contains("clang") ? CompilerKind::Clang : CompilerKind::Gcc;
  Options.IsCxxDriver = Name.contains("++") || Name.ends_with("cxx");
  auto Arguments =
      expandOptionsFiles(Command.drop_front(), Directory, Options.MissingFiles);
  if (!Arguments)
    return Arguments.takeError();
  readHostOptions(*Arguments, Directory, Options);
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
