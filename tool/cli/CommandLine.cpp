// This does not use llvm::cl. That has one global table, in which libLLVM has
// registered thousands of options that it would accept and suggest.

#include "tool/cli/CommandLine.h"
#include "tool/support/Suggestion.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <cstdlib>

using llvm::Error;
using llvm::StringRef;

namespace cutidy {
namespace {

template <auto Field, auto To>
Error setConstant(CommandLine &Args, StringRef /*None*/) {
  Args.*Field = To;
  return Error::success();
}

template <auto Field, auto To>
Error setRunConstant(CommandLine &Args, StringRef) {
  Args.Run.*Field = To;
  return Error::success();
}

template <auto Field> Error setString(CommandLine &Args, StringRef Value) {
  Args.*Field = Value;
  return Error::success();
}

template <auto Field> Error setRunString(CommandLine &Args, StringRef Value) {
  Args.Run.*Field = Value;
  return Error::success();
}

/// \p Names are in the order of the enumerators.
template <typename Enum>
Error setEnum(Enum &Field, StringRef Value, llvm::ArrayRef<StringRef> Names) {
  const StringRef *Found = llvm::find(Names, Value);
  if (Found == Names.end())
    return llvm::createStringError("'" + Value + "' is not one of " +
                                   llvm::join(Names, ", "));
  Field = static_cast<Enum>(Found - Names.begin());
  return Error::success();
}

Error setFormat(CommandLine &Args, StringRef Value) {
  return setEnum(Args.Report, Value,
                 {"text", "json", "sarif", "github", "gitlab"});
}

Error setColour(CommandLine &Args, StringRef Value) {
  return setEnum(Args.Colours, Value, {"auto", "always", "never"});
}

Error setDatabase(CommandLine &Args, StringRef Value) {
  Args.Run.Overrides.Database = Value;
  return Error::success();
}

Error setExplain(CommandLine &Args, StringRef Value) {
  Args.Action = Command::Explain;
  Args.CheckToExplain = Value;
  return Error::success();
}

template <auto Field> Error setRunNumber(CommandLine &Args, StringRef Value) {
  if (Value.getAsInteger(10, Args.Run.*Field))
    return llvm::createStringError("'" + Value + "' is not a whole number");
  return Error::success();
}

Error setShard(CommandLine &Args, StringRef Value) {
  auto [Index, Count] = Value.split('/');
  Shard &Part = Args.Run.Part;
  if (Index.getAsInteger(10, Part.Index) ||
      Count.getAsInteger(10, Part.Count) || Part.Index < 1 ||
      Part.Index > Part.Count)
    return llvm::createStringError("'" + Value +
                                   "' is not K/N with K from 1 to N, like 2/4");
  return Error::success();
}

// clang-format off
const OptionInfo Table[] = {
  {"-p", "DIR|FILE", "the compile database (default: looked for)", setDatabase, "Input"},
  {"--root", "DIR", "the project's root (default: looked for)", setRunString<&RunOptions::Root>},
  {"--cuda-path", "DIR", "the GPU toolkit, or none (default: looked for)"},
  {"--tracked", "", "leave out the files that git does not track", setRunConstant<&RunOptions::TrackedOnly, true>},
  {"--all-branches", "", "also analyse GPU code in inactive #if branches", setRunConstant<&RunOptions::AllBranches, true>},

  {"--checks", "GLOBS", "add checks, or remove them with -", nullptr, "What to report"},
  {"--exclude", "GLOB", "paths to leave alone"},
  {"--ignore-calls", "GLOB", "functions not to report"},
  {"--baseline", "FILE", "report only what this baseline lacks"},
  {"--write-baseline", "FILE", "accept today's findings", setString<&CommandLine::WriteBaseline>},
  {"--changed-since", "REV", "report only what is new since a git revision", setString<&CommandLine::ChangedSince>},

  {"--fix", "", "apply the fixes", setConstant<&CommandLine::Fix, true>, "Fixing"},
  {"--diff", "", "print the fixes as a patch and change nothing", setConstant<&CommandLine::Diff, true>},
  {"--fix-mode", "MODE", "check (default), or report for non-fatal checks"},
  {"--runtime-include", "NAME", "use an installed header, like <cutidy/check.h>"},
  {"--runtime-header", "FILE", "where to copy the runtime header, or brief, or none"},

  {"--format", "FORMAT", "text (default), json, sarif, github or gitlab", setFormat, "Output"},
  {"--output", "FILE", "write the report to a file", setString<&CommandLine::Output>},
  {"--statistics", "", "count findings by check and by function called", setConstant<&CommandLine::Statistics, true>},
  {"--color", "WHEN", "auto (default), always or never", setColour},
  {"--quiet", "", "no progress and no summary", setConstant<&CommandLine::Quiet, true>},
  {"--verbose", "", "show what is done for each file", setConstant<&CommandLine::Verbose, true>},

  {"-j", "N", "workers (default: one per core)", setRunNumber<&RunOptions::Jobs>, "Resources"},
  {"--shard", "K/N", "put one part of the work into the cache", setShard},
  {"--cache-dir", "DIR", "the cache (default: ~/.cache/cutidy)", setRunString<&RunOptions::CacheFolder>},
  {"--cache-size", "MB", "its limit (default: 2048; 0 for none)", setRunNumber<&RunOptions::CacheMegabytes>},
  {"--no-cache", "", "read and keep nothing from other runs", setRunConstant<&RunOptions::UseCache, false>},
  {"--no-shortcuts", "", "parse everything in full, with no cache", setRunConstant<&RunOptions::UseShortcuts, false>},
  {"--time-limit", "SECONDS", "for one file (default: 300; 0 for none)"},
  {"--memory-limit", "MB", "for one file (default: 8192; 0 for none)"},

  {"--list-checks", "", "list the checks and which are on", setConstant<&CommandLine::Action, Command::ListChecks>, "Information"},
  {"--explain", "CHECK", "print a check's page", setExplain},
  {"--help", "", "print this text", setConstant<&CommandLine::Action, Command::Help>},
  {"--version", "", "print the version", setConstant<&CommandLine::Action, Command::Version>},
};
// clang-format on

const OptionInfo *findOption(StringRef Name) {
  static constexpr std::pair<StringRef, StringRef> Aliases[] = {
      {"-h", "--help"},    {"-o", "--output"}, {"-q", "--quiet"},
      {"-v", "--verbose"}, {"--jobs", "-j"},   {"--colour", "--color"}};
  for (auto [Alias, Meaning] : Aliases)
    if (Name == Alias)
      Name = Meaning;
  // clang-tidy's users are used to -checks and -fix.
  const OptionInfo *Found = llvm::find_if(Table, [&](const OptionInfo &Row) {
    return Row.Name == Name || Row.Name.drop_front() == Name;
  });
  return Found == std::end(Table) ? nullptr : Found;
}

Error applyOption(const OptionInfo &Option, StringRef Value,
                  CommandLine &Args) {
  if (Option.Set)
    return Option.Set(Args, Value);
  llvm::SmallString<256> WorkingFolder;
  if (std::error_code Failure = llvm::sys::fs::current_path(WorkingFolder))
    return llvm::errorCodeToError(Failure);
  return findConfigKey(Option.Name.ltrim('-'))
      ->Set(Args.Run.Overrides, Value, WorkingFolder);
}

/// Takes one option and its value from the front of \p Rest.
Error consumeOption(llvm::ArrayRef<const char *> &Rest, CommandLine &Args) {
  StringRef Argument = Rest.consume_front();
  auto [Name, Value] = Argument.split('=');
  bool HasValue = Name.size() < Argument.size();
  const OptionInfo *Option = findOption(Name);
  if (!Option && Argument.starts_with("-j") && llvm::isDigit(Argument.back())) {
    Option = findOption("-j");
    Value = Argument.drop_front(2);
    HasValue = true;
  }
  if (!Option && Argument.size() > 1 && StringRef("DIU").contains(Argument[1]))
    return llvm::createStringError("unknown option '" + Argument +
                                   "'; compiler flags go after --");
  if (!Option)
    return llvm::createStringError(
        "unknown option '" + Name + "'; did you mean '" +
        nearestName(Name, Table) + "'? --help lists them all");

  if (Option->Value.empty() && HasValue)
    return llvm::createStringError(Option->Name + " takes no value");
  if (!Option->Value.empty() && !HasValue && !Rest.empty() &&
      !StringRef(Rest.front()).starts_with("--"))
    Value = Rest.consume_front();
  if (!Option->Value.empty() && Value.empty())
    return llvm::createStringError(
        Option->Name + " needs a value: " + Option->Name + " " + Option->Value);
  if (Error Problem = applyOption(*Option, Value, Args))
    return llvm::createStringError(Option->Name + ": " +
                                   llvm::toString(std::move(Problem)));
  return Error::success();
}

Error checkCombination(const CommandLine &Args) {
  if (Args.Fix && Args.Diff)
    return llvm::createStringError(
        "--fix changes files and --diff does not; give one of them");
  if (Args.Diff && Args.Report != Format::Text)
    return llvm::createStringError("--diff prints a patch; leave out --format");
  if (!Args.WriteBaseline.empty() &&
      (Args.Fix || Args.Diff || !Args.ChangedSince.empty()))
    return llvm::createStringError(
        "--write-baseline accepts all findings as "
        "they are; leave out --fix, --diff and --changed-since");
  if (!Args.Run.Part.Count)
    return Error::success();
  if (!Args.Run.UseCache || !Args.Run.UseShortcuts)
    return llvm::createStringError(
        "--shard leaves its results in the cache, so it needs one");
  if (Args.Fix || Args.Diff || !Args.WriteBaseline.empty())
    return llvm::createStringError(
        "--shard sees only a part; fix and write baselines in the last run");
  return Error::success();
}

} // namespace

llvm::ArrayRef<OptionInfo> allOptions() { return Table; }

llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Rest) {
  CommandLine Args;
  if (const char *NoShortcuts = std::getenv("CUTIDY_NO_SHORTCUTS"))
    Args.Run.UseShortcuts =
        llvm::is_contained({"", "0"}, StringRef(NoShortcuts));
  StringRef First = Rest.empty() ? "" : Rest.front();
  if (First == "lsp" || First == "compdb") {
    Args.Action = First == "lsp" ? Command::Lsp : Command::Compdb;
    Rest = Rest.drop_front();
  }

  while (!Rest.empty()) {
    StringRef Argument = Rest.front();
    if (Argument == "--") {
      llvm::append_range(Args.Run.Overrides.ExtraFlags, Rest.drop_front());
      break;
    }
    if (!Argument.starts_with("-"))
      Args.Run.Paths.emplace_back(Rest.consume_front());
    else if (Error Problem = consumeOption(Rest, Args))
      return Problem;
  }
  Args.Run.WillFix = Args.Fix || Args.Diff;
  if (Error Problem = checkCombination(Args))
    return Problem;
  return Args;
}

} // namespace cutidy
