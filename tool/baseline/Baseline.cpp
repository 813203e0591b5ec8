#include "tool/baseline/Baseline.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <limits>

namespace json = llvm::json;
using llvm::createStringError;

namespace cutidy {
namespace {

constexpr int64_t FormatVersion = 1;
constexpr uint64_t MaxBaselineSize = 256 * MiB;
constexpr int64_t MaxCount = std::numeric_limits<int>::max();

/// Release 0.1.0 wrote no list of its checks. It also had cuda-stale-error, but
/// off by default and far narrower, so that counts only if an entry shows it.
constexpr const char *FirstChecks[] = {"cuda-check-in-assert",
                                       "cuda-cleared-error",
                                       "cuda-double-evaluation",
                                       "cuda-late-launch-check",
                                       "cuda-not-analysed",
                                       "cuda-status-mismatch",
                                       "cuda-unchecked-call",
                                       "cuda-unchecked-launch",
                                       "cuda-unchecked-legacy-cublas",
                                       "cuda-unread-status"};

llvm::Expected<Baseline> parse(llvm::StringRef Text) {
  if (Text.contains("\n<<<<<<< "))
    return createStringError("it has an unresolved merge conflict");
  llvm::Expected<json::Value> Document = parseJson(Text);
  if (!Document)
    return Document.takeError();

  json::Path::Root PathRoot("the file");
  json::ObjectMapper Top(*Document, PathRoot);
  int64_t FileVersion = 0;
  if (!Top || !Top.map("version", FileVersion))
    return PathRoot.getError();
  if (FileVersion != FormatVersion)
    return createStringError(
        llvm::formatv("it has version {0}, and this cutidy reads version {1}",
                      FileVersion, FormatVersion));
  const json::Array *Entries = Document->getAsObject()->getArray("accepted");
  if (!Entries)
    return createStringError("it has no list named \"accepted\"");

  std::optional<std::vector<std::string>> Checks;
  if (!Top.map("checks", Checks))
    return PathRoot.getError();

  AcceptedFindings Accepted;
  json::Path TopPath(PathRoot);
  json::Path ListPath = TopPath.field("accepted");
  for (size_t Index = 0; Index < Entries->size(); ++Index) {
    json::ObjectMapper Entry((*Entries)[Index], ListPath.index(Index));
    FindingIdentity Id;
    int64_t Count = 1;
    if (!Entry || !Entry.map("file", Id.File) ||
        !Entry.map("function", Id.Function) || !Entry.map("check", Id.Check) ||
        !Entry.map("code", Id.Code) || !Entry.mapOptional("count", Count) ||
        !Entry.mapOptional("overload", Id.Overload))
      return PathRoot.getError();
    if (Count < 1 || Count > MaxCount - Accepted[Id])
      return createStringError(
          llvm::formatv("entry {0} has the count {1}", Index + 1, Count));
    Accepted[Id] += Count;
  }
  if (Checks)
    return Baseline{Accepted, {Checks->begin(), Checks->end()}};
  Baseline First{Accepted, {std::begin(FirstChecks), std::end(FirstChecks)}};
  for (const FindingIdentity &Id : llvm::make_first_range(Accepted))
    First.Checks.insert(Id.Check);
  return First;
}

} // namespace

llvm::Expected<Baseline> readBaseline(llvm::StringRef Path) {
  llvm::Expected<std::string> Text = readText(Path, MaxBaselineSize);
  if (!Text)
    return createStringError(llvm::toString(Text.takeError()) +
                             "; --write-baseline makes a baseline");
  llvm::Expected<Baseline> Accepted = parse(*Text);
  if (!Accepted)
    return createStringError(displayPath(Path) + " is not a usable baseline: " +
                             llvm::toString(Accepted.takeError()));
  return Accepted;
}

void printBaseline(const Baseline &Written, llvm::raw_ostream &Out) {
  Out << "{\n  \"version\": " << FormatVersion
      << ",\n  \"checks\": " << json::Value(json::Array(Written.Checks))
      << ",\n  \"accepted\": [";
  llvm::ListSeparator Comma(",");
  for (const auto &[Id, Count] : Written.Accepted) {
    Out << Comma << "\n    {\"file\": " << json::Value(Id.File)
        << ", \"function\": " << json::Value(Id.Function)
        << ", \"check\": " << json::Value(Id.Check)
        << ", \"code\": " << json::Value(Id.Code);
    if (!Id.Overload.empty())
      Out << ", \"overload\": " << json::Value(Id.Overload);
    if (Count > 1)
      Out << ", \"count\": " << Count;
    Out << '}';
  }
  Out << "\n  ]\n}\n";
}

} // namespace cutidy
