#include "tool/project/command/NvccOptions.h"

#include "tool/project/command/HostOptions.h"
#include "tool/project/command/OptionsFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cutidy {
namespace {

/// Says what an option means. "The argument" is NvccOption::Argument, and "the
/// value" is what the command line gives the option.
enum class Kind {
  // Options without a value:

  /// Does not affect the parse.
  Switch,
  /// Stands for the host compiler's option in the argument.
  HostFlag,
  /// Defines the macro in the argument.
  Macro,

  // Options with a value:

  /// Does not affect the parse.
  Value,
  /// The value holds options for another of nvcc's tools, which are ignored.
  ToolOptions,
  /// The value holds options for the host compiler.
  HostOptions,
  /// The argument is the host compiler's option for the value.
  HostValue,
  /// Like HostValue, for each item of a comma-separated list.
  HostList,
  /// Defines the macro in the argument, unless the value is "false".
  MacroIfTrue,
  Architecture,
  /// The argument is the host compiler's option for the value "per-thread".
  DefaultStream,
};

struct NvccOption {
  Kind Meaning;
  StringRef Argument;

  bool takesValue() const { return Meaning >= Kind::Value; }
  bool takesOptions() const {
    return Meaning == Kind::ToolOptions || Meaning == Kind::HostOptions;
  }
};

const NvccOption *findOption(StringRef Name) {
  static const StringMap<NvccOption> Table = {
#define NVCC_OPTION(LONG, SHORT, KIND, ARGUMENT)                               \
  {"--" LONG, {Kind::KIND, ARGUMENT}}, {"-" SHORT, {Kind::KIND, ARGUMENT}},
#include "checks/platform/NvccOptions.def"
#undef NVCC_OPTION
  };
  auto Found = Table.find(Name);
  return Found == Table.end() ? nullptr : &Found->second;
}

/// Splits at the commas that are not escaped, quoted or in parentheses.
std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool IsQuoted = false;
  int Depth = 0;
  for (size_t I = 0; I < List.size(); ++I) {
    char C = List[I];
    if (List.substr(I).starts_with("\\,")) {
      Items.back() += List[++I];
    } else if (C == ',' && !IsQuoted && Depth == 0) {
      Items.emplace_back();
    } else {
      IsQuoted ^= C == '"';
      Depth += IsQuoted ? 0 : (C == '(') - (C == ')');
      Items.back() += C;
    }
  }
  erase(Items, "");
  return Items;
}

/// Splits the value of -D, except before an item that cannot be a macro name.
/// For example, -DSIZES=1,2 was meant for another compiler and defines one
/// macro.
std::vector<std::string> splitDefinitions(StringRef List) {
  std::vector<std::string> Definitions;
  for (const std::string &Item : splitList(List)) {
    if (Definitions.empty() || isAlpha(Item.front()) || Item.front() == '_')
      Definitions.push_back(Item);
    else
      Definitions.back() += "," + Item;
  }
  return Definitions;
}

/// Reads sm_80, compute_90a, all, or arch=compute_80,code=sm_86.
void addArchitecture(StringRef Value, CompileOptions &Options) {
  if (Value == "all" || Value == "all-major")
    Options.Device.ArchitectureSet = Value.str();
  if (Value.contains("arch="))
    Value = Value.split("arch=").second;
  unsigned Number = 0;
  if (!Value.split('_').second.consumeInteger(10, Number))
    Options.Device.addArchitecture(Number);
}

void apply(const NvccOption &Option, StringRef Value, StringRef Directory,
           CompileOptions &Options) {
  std::string Argument = Option.Argument.str();
  std::vector<std::string> Host;
  switch (Option.Meaning) {
  case Kind::Switch:
  case Kind::Value:
  case Kind::ToolOptions:
    break;
  case Kind::HostFlag:
  case Kind::HostValue:
    Host.push_back(Argument + Value.str());
    break;
  case Kind::HostList:
    for (StringRef Item :
         Argument == "-D" ? splitDefinitions(Value) : splitList(Value))
      append_values(Host, Argument,
                    (Argument == "-D" ? Item : Item.trim('"')).str());
    break;
  case Kind::HostOptions:
    for (const std::string &Item : splitList(Value))
      append_range(Host, splitWords(Item));
    // Quotes around the whole value hold several options together.
    if (Host.size() == 1 && Value.starts_with("\""))
      Host = splitWords(join(splitList(Host.front()), " "));
    break;
  case Kind::Macro:
  case Kind::MacroIfTrue:
    Options.Device.setMacro(Argument, /*IsDefined=*/Value != "false");
    break;
  case Kind::Architecture:
    addArchitecture(Value, Options);
    break;
  case Kind::DefaultStream:
    if (Value == "per-thread")
      Host.push_back(Argument);
    break;
  }
  readHostOptions(Host, Directory, Options);
}

/// Whether \p Arg is a one-letter option joined to its value, such as -DNAME,
/// -O2 or -t4.
bool hasJoinedValue(StringRef Arg) {
  return Arg.size() > 2 && Arg[0] == '-' && Arg[2] != '=' &&
         (StringRef("DUILl").contains(Arg[1]) ||
          (StringRef("Ot").contains(Arg[1]) && isDigit(Arg[2])));
}

} // namespace

void readNvccOptions(ArrayRef<std::string> Arguments, StringRef Directory,
                     CompileOptions &Options) {
  while (!Arguments.empty()) {
    StringRef Arg = Arguments.front();
    auto [Name, Value] = Arg.split('=');
    const NvccOption *Option = findOption(Name);
    if (!Option && hasJoinedValue(Arg)) {
      Name = Arg.take_front(2);
      Value = Arg.drop_front(2);
      Option = findOption(Name);
    }
    if (!Option) {
      Arguments =
          Arguments.drop_front(readHostOption(Arguments, Directory, Options));
      continue;
    }
    Arguments = Arguments.drop_front();
    // GCC's -Werror and -O have no value, and must not swallow an option.
    if (Option->takesValue() && Name == Arg && !Arguments.empty() &&
        (Option->takesOptions() ||
         !StringRef(Arguments.front()).starts_with("-")))
      Value = Arguments.consume_front();
    if (Name == "-Werror" && (Value.empty() || Name != Arg))
      Options.Warnings.push_back(Arg.str());
    apply(*Option, Value, Directory, Options);
  }
}

} // namespace cutidy
