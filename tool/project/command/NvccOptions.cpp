#include "tool/project/command/NvccOptions.h"

#include "tool/project/command/HostOptions.h"
#include "tool/project/command/OptionsFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cutidy {
namespace {

enum class Kind {
  // These take no value.
  /// Means nothing to the parse.
  Switch,
  /// Stands for the host compiler's option in the argument.
  HostFlag,
  /// Defines the macro in the argument.
  Macro,

  // These take one.
  /// Means nothing to the parse.
  Value,
  /// Options for another of nvcc's tools.
  ToolOptions,
  HostOptions,
  /// The argument is the host compiler's option for the value.
  HostValue,
  /// The same, for each item of a list.
  HostList,
  MacroIfTrue,
  Architecture,
  /// The argument is the host compiler's option for the value "per-thread".
  DefaultStream,
};

struct NvccOption {
  Kind Does;
  StringRef Argument;

  bool takesValue() const { return Does >= Kind::Value; }
  bool takesOptions() const {
    return Does == Kind::ToolOptions || Does == Kind::HostOptions;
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

/// In -DSIZES=1,2, which is meant for another compiler, "2" is no macro.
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
  switch (Option.Does) {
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

/// A few one-letter options may touch their value: -DNAME, -O2, -t4.
bool touchesValue(StringRef Word) {
  return Word.size() > 2 && Word[0] == '-' && Word[2] != '=' &&
         (StringRef("DUILl").contains(Word[1]) ||
          (StringRef("Ot").contains(Word[1]) && isDigit(Word[2])));
}

} // namespace

void readNvccOptions(ArrayRef<std::string> Arguments, StringRef Directory,
                     CompileOptions &Options) {
  while (!Arguments.empty()) {
    StringRef Word = Arguments.front();
    auto [Name, Value] = Word.split('=');
    const NvccOption *Option = findOption(Name);
    if (!Option && touchesValue(Word)) {
      Name = Word.take_front(2);
      Value = Word.drop_front(2);
      Option = findOption(Name);
    }
    if (!Option) {
      Arguments =
          Arguments.drop_front(readHostOption(Arguments, Directory, Options));
      continue;
    }
    Arguments = Arguments.drop_front();
    // GCC's -Werror and -O have no value, and must not swallow an option.
    if (Option->takesValue() && Name == Word && !Arguments.empty() &&
        (Option->takesOptions() ||
         !StringRef(Arguments.front()).starts_with("-")))
      Value = Arguments.consume_front();
    apply(*Option, Value, Directory, Options);
  }
}

} // namespace cutidy
