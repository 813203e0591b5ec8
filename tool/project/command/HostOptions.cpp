#include "tool/project/command/HostOptions.h"

#include "tool/support/Files.h"
#include "clang/Basic/LangStandard.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;
using namespace clang::options;

namespace cutidy {

/// These change the language or its macros, and are kept as they are written.
constexpr ID LanguageOptions[] = {OPT_fexceptions,
                                  OPT_fno_exceptions,
                                  OPT_frtti,
                                  OPT_fno_rtti,
                                  OPT_fsigned_char,
                                  OPT_funsigned_char,
                                  OPT_fshort_wchar,
                                  OPT_fshort_enums,
                                  OPT_fchar8__t,
                                  OPT_fno_char8__t,
                                  OPT_fms_extensions,
                                  OPT_fdeclspec,
                                  OPT_fcoroutines,
                                  OPT_fgnu89_inline,
                                  OPT_fno_operator_names,
                                  OPT_fno_access_control,
                                  OPT_ffast_math,
                                  OPT_ftemplate_depth_EQ,
                                  OPT_fconstexpr_depth_EQ,
                                  OPT_fconstexpr_steps_EQ,
                                  OPT_fbracket_depth_EQ,
                                  OPT_pthread,
                                  OPT_nostdinc,
                                  OPT_nostdincxx,
                                  OPT_stdlib_EQ,
                                  OPT_ansi};

static Language languageNamed(StringRef Name) {
  if (platformOfLanguage(Name))
    return Language::Gpu;
  return StringSwitch<Language>(Name)
      .Cases({"c", "c-header"}, Language::C)
      .Cases({"c++", "c++-header"}, Language::Cxx)
      .Default(Language::ByExtension);
}

/// Whether \p Option selects an instruction set of this machine's architecture.
/// These decide what the intrinsics headers declare, but those of another
/// architecture would make the driver fail.
static bool selectsHostInstructions(const opt::Arg &Option) {
  if (!Triple(sys::getProcessTriple()).isX86())
    return false;
  if (Option.getOption().matches(OPT_march_EQ))
    return StringRef(Option.getValue()) == "native" ||
           X86::parseArchX86(Option.getValue(), /*Only64Bit=*/true) !=
               X86::CK_None;
  return Option.getOption().matches(OPT_m_x86_Features_Group);
}

static void apply(const opt::Arg &Parsed, StringRef Written,
                  StringRef Directory, CompileOptions &Options) {
  const opt::Option &Option = Parsed.getOption();
  StringRef Value = Parsed.getNumValues() ? Parsed.getValue() : "";
  auto AddPath = [&](Flag::KindType Kind) {
    if (!Value.empty())
      Options.Flags.push_back({Kind, absolutePath(Value, Directory)});
  };
  switch (Option.getID()) {
  case OPT_UNKNOWN:
    // NVIDIA's HPC compilers spell the standard as --c++17.
    if (Written.starts_with("--") &&
        clang::LangStandard::getLangStandardForName(Written.drop_front(2))) {
      Options.Standard = Written.drop_front(2);
      return;
    }
    return Options.Unknown.push_back(Written.str());
  case OPT_D:
  case OPT_U:
    // The command gets its platform's macros later.
    if (const Platform *Gpu = platformSelectedBy(Value.split('=').first);
        Gpu && Option.matches(OPT_D))
      Options.select(*Gpu);
    else if (!Value.empty())
      Options.Flags.push_back(
          {Option.matches(OPT_D) ? Flag::Define : Flag::Undefine, Value.str()});
    return;
  case OPT_I:
    return AddPath(Flag::Folder);
  case OPT_isystem:
  case OPT__SLASH_imsvc:
    return AddPath(Flag::SystemFolder);
  case OPT_iquote:
    return AddPath(Flag::QuoteFolder);
  case OPT_idirafter:
    return AddPath(Flag::AfterFolder);
  case OPT__sysroot_EQ:
    if (sys::fs::is_directory(absolutePath(Value, Directory)))
      AddPath(Flag::Sysroot);
    return;
  case OPT_include:
  case OPT_imacros: {
    Flag::KindType Kind =
        Option.matches(OPT_include) ? Flag::ForcedInclude : Flag::ForcedMacros;
    // A file that is not in the working directory is looked for like any
    // header.
    if (sys::fs::exists(absolutePath(Value, Directory)))
      AddPath(Kind);
    else if (!Value.empty())
      Options.Flags.push_back({Kind, Value.str()});
    return;
  }
  case OPT_x:
    Options.Source = languageNamed(Value);
    if (const Platform *Gpu = platformOfLanguage(Value))
      Options.select(*Gpu);
    return;
  case OPT_std_EQ:
  case OPT__SLASH_std:
    if (clang::LangStandard::getLangStandardForName(Value))
      Options.Standard = Value.str();
    else
      Options.Unknown.push_back(Written.str());
    return;
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    // With the pragmas ignored, a parallel region is the plain code in it.
    return Options.Flags.push_back({Flag::Define, "_OPENMP=201511"});
  case OPT_shared:
    Options.IsShared = true;
    return;
  case OPT_cuda_path_EQ:
  case OPT_rocm_path_EQ:
  case OPT_hip_path_EQ:
    Options.ToolkitHint = absolutePath(Value, Directory);
    return;
  case OPT_fgpu_rdc:
    Options.Device.setMacro(
        platform(Options.Gpu).Compiler.RelocatableCodeMacro);
    return;
  case OPT_Wp_COMMA: {
    std::vector<std::string> Inner(Parsed.getValues().begin(),
                                   Parsed.getValues().end());
    return readHostOptions(Inner, Directory, Options);
  }
  default:
    if (!Written.starts_with("-") ||
        (Parsed.getAlias() &&
         Parsed.getAlias()->getOption().matches(OPT_cl_Group)))
      return;
    if (Option.matches(OPT_W_Group) && Written.starts_with("-W"))
      Options.Warnings.push_back(Written.str());
    if (is_contained(LanguageOptions, Option.getID()) ||
        selectsHostInstructions(Parsed) ||
        (Option.matches(OPT_O_Group) && Written.size() == 3 &&
         StringRef("0123s").contains(Written.back())))
      Options.Flags.push_back({Flag::Other, Written.str()});
  }
}

size_t readHostOption(ArrayRef<std::string> Arguments, StringRef Directory,
                      CompileOptions &Options, OptionStyle Style) {
  // No option of the driver has more than three separate values.
  SmallVector<const char *, 4> Words;
  for (const std::string &Argument : Arguments.take_front(4))
    Words.push_back(Argument.c_str());
  // An absolute path such as /Data/a.cpp looks like an option of cl.
  bool IsClOption = Style == OptionStyle::Cl && *Words.front() == '/' &&
                    !sys::fs::exists(Words.front());
  if (*Words.front() != '-' && !IsClOption)
    return 1;
  opt::InputArgList List(Words.begin(), Words.end());
  unsigned Taken = 0;
  std::unique_ptr<opt::Arg> Parsed = clang::getDriverOptTable().ParseOneArg(
      List, Taken,
      opt::Visibility(Style == OptionStyle::Cl ? CLOption : ClangOption));
  if (Parsed)
    apply(*Parsed, Arguments.front(), Directory, Options);
  else
    Options.Unknown.push_back(Arguments.front());
  return std::clamp<size_t>(Taken, 1, Words.size());
}

void readHostOptions(ArrayRef<std::string> Arguments, StringRef Directory,
                     CompileOptions &Options, OptionStyle Style) {
  // CMake gives Clang its precompiled header as -Xclang -include -Xclang FILE.
  std::vector<std::string> Words;
  for (size_t I = 0; I < Arguments.size(); ++I) {
    if (Arguments[I] == "-Xclang" && I + 3 < Arguments.size() &&
        Arguments[I + 1] == "-include") {
      append_values(Words, "-include", Arguments[I + 3]);
      I += 3;
    } else {
      Words.push_back(Arguments[I]);
    }
  }
  for (ArrayRef<std::string> Rest = Words; !Rest.empty();)
    Rest = Rest.drop_front(readHostOption(Rest, Directory, Options, Style));
}

} // namespace cutidy
