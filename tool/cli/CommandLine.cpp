// llvm::cl has one global table, in which libLLVM has put thousands of options
// that it would accept and suggest.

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
Error assign(CommandLine &Given, StringRef /*None*/) {
  Given.*Field = To;
  return Error::success();
}

template <auto Field, auto To> Error assignRun(CommandLine &Given, StringRef) {
  Given.Run.*Field = To;
  return Error::success();
}

template <auto Field> Error store(CommandLine &Given, StringRef Value) {
  Given.*Field = Value;
  return Error::success();
}

template <auto Field> Error storeRun(CommandLine &Given, StringRef Value) {
  Given.Run.*Field = Value;
  return Error::success();
}

/// \p Names are in the order of the enumerators.
template <typename Enum>
Error choose(Enum &Field, StringRef Value, llvm::ArrayRef<StringRef> Names) {
  const StringRef *Found = llvm::find(Names, Value);
  if (Found == Names.end())
    return llvm::createStringError("'" + Value + "' is not one of " +
                                   llvm::join(Names, ", "));
  Field = static_cast<Enum>(Found - Names.begin());
  return Error::success();
}

Error setFormat(CommandLine &Given, StringRef Value) {
  return choose(Given.Report, Value,
                {"text", "json", "sarif", "github", "gitlab"});
}

Error setColour(CommandLine &Given, StringRef Value) {
  return choose(Given.Colours, Value, {"auto", "always", "never"});
}

Error setDatabase(CommandLine &Given, StringRef Value) {
  Given.Run.Overrides.Database = Value;
  return Error::success();
}

Error setTopic(CommandLine &Given, StringRef Value) {
  Given.Action = Command::Explain;
  Given.Topic = Value;
  return Error::success();
}

template <auto Field> Error countRun(CommandLine &Given, StringRef Value) {
  if (Value.getAsInteger(10, Given.Run.*Field))
    return llvm::createStringError("'" + Value + "' is not a whole number");
  return Error::success();
}

Error setShard(CommandLine &Given, StringRef Value) {
  auto [Index, Count] = Value.split('/');
  Shard &Part = Given.Run.Part;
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
  {"--root", "DIR", "the project's root (default: looked for)", storeRun<&RunOptions::Root>},
  {"--cuda-path", "DIR", "the GPU toolkit (default: looked for)"},

  {"--checks", "GLOBS", "add checks, or remove them with -", nullptr, "What to report"},
  {"--exclude", "GLOB", "paths to leave alone"},
  {"--ignore-calls", "GLOB", "functions not to report"},
  {"--baseline", "FILE", "report only what this baseline lacks"},
  {"--write-baseline", "FILE", "accept today's findings", store<&CommandLine::WriteBaseline>},
  {"--changed-since", "REV", "report only what is new since a git revision", store<&CommandLine::ChangedSince>},

  {"--fix", "", "apply the fixes", assign<&CommandLine::Fix, true>, "Fixing"},
  {"--diff", "", "print the fixes as a patch and change nothing", assign<&CommandLine::Diff, true>},
  {"--fix-mode", "MODE", "check (default), or report for non-fatal checks"},
  {"--runtime-include", "NAME", "use an installed header, like <cutidy/check.h>"},
  {"--runtime-header", "FILE", "where to copy the runtime header"},

  {"--format", "FORMAT", "text (default), json, sarif, github or gitlab", setFormat, "Output"},
  {"--output", "FILE", "write the report to a file", store<&CommandLine::Output>},
  {"--statistics", "", "count findings by check and by function called", assign<&CommandLine::Statistics, true>},
  {"--color", "WHEN", "auto (default), always or never", setColour},
  {"--quiet", "", "no progress and no summary", assign<&CommandLine::Quiet, true>},
  {"--verbose", "", "show what is done for each file", assign<&CommandLine::Verbose, true>},

  {"-j", "N", "workers (default: one per core)", countRun<&RunOptions::Jobs>, "Resources"},
  {"--shard", "K/N", "put one part of the work into the cache", setShard},
  {"--cache-dir", "DIR", "the cache (default: ~/.cache/cutidy)", storeRun<&RunOptions::CacheFolder>},
  {"--cache-size", "MB", "its limit (default: 2048; 0 for none)", countRun<&RunOptions::CacheMegabytes>},
  {"--no-cache", "", "read and keep nothing from other runs", assignRun<&RunOptions::UseCache, false>},
  {"--no-shortcuts", "", "parse everything in full, with no cache", assignRun<&RunOptions::UseShortcuts, false>},
  {"--time-limit", "SECONDS", "for one file (default: 300; 0 for none)"},
  {"--memory-limit", "MB", "for one file (default: 8192; 0 for none)"},

  {"--list-checks", "", "list the checks and which are on", assign<&CommandLine::Action, Command::ListChecks>, "Information"},
  {"--explain", "CHECK", "print a check's page", setTopic},
  {"--help", "", "print this text", assign<&CommandLine::Action, Command::Help>},
  {"--version", "", "print the version", assign<&CommandLine::Action, Command::Version>},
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

Error apply(const OptionInfo &Option, StringRef Value, CommandLine &Given) {
  if (Option.Set)
    return Option.Set(Given, Value);
  llvm::SmallString<256> Here;
  if (std::error_code Failure = llvm::sys::fs::current_path(Here))
    return llvm::errorCodeToError(Failure);
  return findConfigKey(Option.Name.ltrim('-'))
      ->Set(Given.Run.Overrides, Value, Here);
}

/// Takes one option and its value from the front of \p Rest.
Error consumeOption(llvm::ArrayRef<const char *> &Rest, CommandLine &Given) {
  StringRef Word = Rest.consume_front();
  auto [Name, Value] = Word.split('=');
  bool HasValue = Name.size() < Word.size();
  const OptionInfo *Option = findOption(Name);
  if (!Option && Word.starts_with("-j") && llvm::isDigit(Word.back())) {
    Option = findOption("-j");
    Value = Word.drop_front(2);
    HasValue = true;
  }
  if (!Option && Word.size() > 1 && StringRef("DIU").contains(Word[1]))
    return llvm::createStringError("unknown option '" + Word +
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
  if (Error Bad = apply(*Option, Value, Given))
    return llvm::createStringError(Option->Name + ": " +
                                   llvm::toString(std::move(Bad)));
  return Error::success();
}

Error checkCombination(const CommandLine &Given) {
  if (Given.Fix && Given.Diff)
    return llvm::createStringError(
        "--fix changes files and --diff does not; give one of them");
  if (Given.Diff && Given.Report != Format::Text)
    return llvm::createStringError("--diff prints a patch; leave out --format");
  if (!Given.WriteBaseline.empty() &&
      (Given.Fix || Given.Diff || !Given.ChangedSince.empty()))
    return llvm::createStringError(
        "--write-baseline accepts all findings as "
        "they are; leave out --fix, --diff and --changed-since");
  if (!Given.Run.Part.Count)
    return Error::success();
  if (!Given.Run.UseCache || !Given.Run.UseShortcuts)
    return llvm::createStringError(
        "--shard leaves its results in the cache, so it needs one");
  if (Given.Fix || Given.Diff || !Given.WriteBaseline.empty())
    return llvm::createStringError(
        "--shard sees only a part; fix and write baselines in the last run");
  return Error::success();
}

} // namespace

llvm::ArrayRef<OptionInfo> allOptions() { return Table; }

llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Rest) {
  CommandLine Given;
  if (const char *Switch = std::getenv("CUTIDY_NO_SHORTCUTS"))
    Given.Run.UseShortcuts = llvm::is_contained({"", "0"}, StringRef(Switch));
  StringRef First = Rest.empty() ? "" : Rest.front();
  if (First == "lsp" || First == "compdb") {
    Given.Action = First == "lsp" ? Command::Lsp : Command::Compdb;
    Rest = Rest.drop_front();
  }

  while (!Rest.empty()) {
    StringRef Word = Rest.front();
    if (Word == "--") {
      llvm::append_range(Given.Run.Overrides.ExtraFlags, Rest.drop_front());
      break;
    }
    if (!Word.starts_with("-"))
      Given.Run.Paths.emplace_back(Rest.consume_front());
    else if (Error Bad = consumeOption(Rest, Given))
      return Bad;
  }
  Given.Run.WillFix = Given.Fix || Given.Diff;
  if (Error Bad = checkCombination(Given))
    return Bad;
  return Given;
}

} // namespace cutidy
