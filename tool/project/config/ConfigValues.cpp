#include "tool/project/config/ConfigValues.h"
#include "tool/project/command/OptionsFiles.h"
#include "tool/project/config/CheckSelection.h"
#include "tool/support/Glob.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using llvm::Error;
using llvm::StringRef;

namespace cutidy {
namespace {

Error setChecks(ConfigValues &To, StringRef Value, StringRef /*Folder*/) {
  for (StringRef Item : splitList(Value)) {
    if (Error Unknown = validateCheckGlob(Item))
      return Unknown;
    To.Checks.emplace_back(Item);
  }
  return Error::success();
}

template <auto Field>
Error setGlobs(ConfigValues &To, StringRef Value, StringRef /*Folder*/) {
  for (StringRef Item : splitList(Value)) {
    if (Error Malformed = compileGlob(Item).takeError())
      return Malformed;
    (To.*Field).emplace_back(Item);
  }
  return Error::success();
}

template <auto Field>
Error setNames(ConfigValues &To, StringRef Value, StringRef /*Folder*/) {
  for (StringRef Item : splitList(Value))
    (To.*Field).emplace_back(Item);
  return Error::success();
}

std::string absolute(StringRef Path, StringRef Folder) {
  llvm::SmallString<256> Result(Path);
  llvm::sys::path::make_absolute(Folder, Result);
  llvm::sys::path::remove_dots(Result);
  return std::string(Result);
}

template <auto Field>
Error setPath(ConfigValues &To, StringRef Value, StringRef Folder) {
  To.*Field = absolute(Value, Folder);
  return Error::success();
}

template <auto Field>
Error setPathOrNone(ConfigValues &To, StringRef Value, StringRef Folder) {
  To.*Field = Value == "none" ? Value.str() : absolute(Value, Folder);
  return Error::success();
}

Error setRuntimeHeader(ConfigValues &To, StringRef Value, StringRef Folder) {
  if (Value != "brief")
    return setPathOrNone<&ConfigValues::RuntimeHeader>(To, Value, Folder);
  To.RuntimeHeader = Value;
  return Error::success();
}

template <auto Field>
Error setLimit(ConfigValues &To, StringRef Value, StringRef /*Folder*/) {
  if (Value.getAsInteger(10, (To.*Field).emplace()))
    return llvm::createStringError("'" + Value + "' is not a whole number");
  return Error::success();
}

// Each unit has a working directory of its own, so paths are made absolute.
Error setFlags(ConfigValues &To, StringRef Value, StringRef Folder) {
  static constexpr StringRef PathFlags[] = {
      "-I",         "--include-path", "-isystem",      "-iquote",
      "-idirafter", "-include",       "--pre-include", "--options-file"};
  for (StringRef Argument : splitWords(Value)) {
    if (!To.ExtraFlags.empty() &&
        llvm::is_contained(PathFlags, To.ExtraFlags.back())) {
      To.ExtraFlags.push_back(absolute(Argument, Folder));
      continue;
    }
    const StringRef *Flag = llvm::find_if(
        PathFlags, [&](StringRef Name) { return Argument.starts_with(Name); });
    if (Flag == std::end(PathFlags) || Argument == *Flag) {
      To.ExtraFlags.emplace_back(Argument);
      continue;
    }
    To.ExtraFlags.emplace_back(*Flag);
    To.ExtraFlags.push_back(
        absolute(Argument.drop_front(Flag->size()).ltrim('='), Folder));
  }
  return Error::success();
}

Error setConfiguration(ConfigValues &To, StringRef Value, StringRef Folder) {
  // Each one costs a parse of every file.
  constexpr size_t MaxCount = 16;
  if (To.Configurations.size() == MaxCount)
    return llvm::createStringError("there can be at most " +
                                   llvm::Twine(MaxCount) + " configurations");
  ConfigValues One;
  if (Error Problem = setFlags(One, Value, Folder))
    return Problem;
  To.Configurations.push_back(std::move(One.ExtraFlags));
  return Error::success();
}

Error setFixMode(ConfigValues &To, StringRef Value, StringRef /*Folder*/) {
  if (Value != "check" && Value != "report")
    return llvm::createStringError("unknown fix mode '" + Value +
                                   "'; use check or report");
  To.FixMode = Value;
  return Error::success();
}

Error setInclude(ConfigValues &To, StringRef Value, StringRef /*Folder*/) {
  StringRef Name = Value;
  bool IsQuoted = Name.consume_front("\"") && Name.consume_back("\"");
  if (!IsQuoted) {
    Name = Value;
    if (Name.starts_with("<") && Name.ends_with(">"))
      Name = Name.drop_front().drop_back();
    else
      IsQuoted = true;
  }
  if (Name.empty() || Name.find_first_of("<>\"\r\n") != StringRef::npos)
    return llvm::createStringError(
        "'" + Value +
        "' can't follow #include; write it like <cutidy/check.h>");
  To.RuntimeInclude = (IsQuoted ? "\"" + Name + "\"" : "<" + Name + ">").str();
  return Error::success();
}

const ConfigKey Table[] = {
    {"checks", true, setChecks},
    {"exclude", true, setGlobs<&ConfigValues::Exclude>},
    {"ignore-calls", true, setGlobs<&ConfigValues::IgnoreCalls>},
    {"extra-flags", true, setFlags},
    {"configurations", true, setConfiguration},
    {"status-types", true, setNames<&ConfigValues::StatusTypes>},
    {"launch-checks", true, setNames<&ConfigValues::LaunchChecks>},
    {"fix-mode", false, setFixMode},
    {"runtime-include", false, setInclude},
    {"runtime-header", false, setRuntimeHeader},
    {"baseline", false, setPath<&ConfigValues::Baseline>},
    {"database", false, setPath<&ConfigValues::Database>},
    {"cuda-path", false, setPathOrNone<&ConfigValues::ToolkitPath>},
    {"time-limit", false, setLimit<&ConfigValues::TimeLimit>},
    {"memory-limit", false, setLimit<&ConfigValues::MemoryLimit>},
};

} // namespace

void ConfigValues::add(const ConfigValues &Later) {
  for (auto List : {&ConfigValues::Checks, &ConfigValues::Exclude,
                    &ConfigValues::IgnoreCalls, &ConfigValues::ExtraFlags,
                    &ConfigValues::StatusTypes, &ConfigValues::LaunchChecks})
    llvm::append_range(this->*List, Later.*List);
  llvm::append_range(Configurations, Later.Configurations);
  llvm::append_range(FixWith, Later.FixWith);
  for (auto Text : {&ConfigValues::FixMode, &ConfigValues::RuntimeInclude,
                    &ConfigValues::RuntimeHeader, &ConfigValues::Baseline,
                    &ConfigValues::Database, &ConfigValues::ToolkitPath})
    if (!(Later.*Text).empty())
      this->*Text = Later.*Text;
  for (auto Limit : {&ConfigValues::TimeLimit, &ConfigValues::MemoryLimit})
    if (Later.*Limit)
      this->*Limit = Later.*Limit;
}

llvm::ArrayRef<ConfigKey> allConfigKeys() { return Table; }

const ConfigKey *findConfigKey(StringRef Name) {
  const ConfigKey *Found = llvm::find_if(
      Table, [&](const ConfigKey &Row) { return Row.Name == Name; });
  return Found == std::end(Table) ? nullptr : Found;
}

} // namespace cutidy
