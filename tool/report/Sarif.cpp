#include "tool/report/Sarif.h"
#include "checks/Registry.h"
#include "checks/TidyCheck.h"
#include "checks/platform/Platform.h"
#include "tool/baseline/FindingIdentity.h"
#include "tool/support/Display.h"
#include "tool/support/SourceFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;

namespace cutidy {
namespace {

/// GitHub shows at most this many locations for one result.
constexpr size_t MaxNotes = 100;
constexpr llvm::StringLiteral RootName = "%SRCROOT%";
constexpr llvm::StringLiteral Schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";

std::string percentEncoded(StringRef Path) {
  std::string Uri;
  for (char Char : Path)
    if (llvm::isAlnum(Char) || StringRef("/-._~").contains(Char))
      Uri += Char;
    else
      Uri += "%" + llvm::toHex(StringRef(&Char, 1));
  return Uri;
}

/// In a SARIF message, `{0}` would be a placeholder and `[a](b)` a link. Braces
/// are doubled. Brackets have no escape outside a link, so a space is put
/// between `]` and `(`.
Object message(StringRef Text) {
  std::string Escaped;
  for (char Char : printable(Text)) {
    if (Char == '{' || Char == '}')
      Escaped += Char;
    else if (Char == '(' && Escaped.ends_with(']'))
      Escaped += ' ';
    Escaped += Char;
  }
  return Object{{"text", std::move(Escaped)}};
}

Object rule(const CheckInfo &Check) {
  StringRef Page = Check.page();
  Array Tags{"correctness"};
  for (const Platform *Gpu : platforms())
    Tags.push_back(Gpu->Name.lower());
  if (StringRef Rule = Check.Check.guideline(); !Rule.empty())
    Tags.push_back(("external/nvidia/rule-" + Rule).str());
  return Object{
      {"id", Check.Name},
      {"shortDescription", Object{{"text", Check.Summary}}},
      {"fullDescription", Object{{"text", Check.Summary}}},
      {"help", Object{{"text", Page}, {"markdown", Page}}},
      {"defaultConfiguration",
       Object{{"level", "warning"}, {"enabled", Check.IsOnByDefault}}},
      {"properties", Object{{"tags", std::move(Tags)},
                            {"precision", "high"},
                            {"problem.severity", "warning"}}}};
}

Object tool() {
  Array Rules;
  for (const CheckInfo &Check : allChecks())
    Rules.push_back(rule(Check));
  return Object{{"driver", Object{{"name", "cutidy"},
                                  {"version", CUTIDY_VERSION},
                                  {"semanticVersion", CUTIDY_VERSION},
                                  {"rules", std::move(Rules)}}}};
}

class SarifBuilder {
public:
  SarifBuilder(const RunResult &Run, StringRef Base) : Run(Run), Base(Base) {}

  Object result(const Finding &Found, StringRef Fingerprint) {
    std::string Text = Found.Message;
    for (const Note &Step : Found.Notes)
      if (Step.Where.Line == 0)
        Text += "; " + Step.Message;
    Object Result{
        {"ruleId", Found.Check},
        {"level", "warning"},
        {"message", message(Text)},
        {"locations", Array{location(Found.Where, Found.Length)}},
        // GitHub's upload adds a primaryLocationLineHash of its own,
        // and complains of any other.
        {"partialFingerprints", Object{{"cutidy/v1", Fingerprint.str()}}}};
    if (const CheckInfo *Check = findCheck(Found.Check))
      Result["ruleIndex"] = Check - allChecks().data();
    addNotes(Found, Result);
    if (!Found.Fixes.Candidates.empty())
      Result["fixes"] =
          Array{fix(Found.fixedFile(), Found.Fixes.Candidates.front())};
    return Result;
  }

  Object invocation() const {
    Array Notifications;
    for (const FailedUnit &Failed : Run.Failures)
      Notifications.push_back(Object{
          {"level", "error"},
          {"message", message("not analysed: " + Failed.Reason)},
          {"locations", Array{Object{{"physicalLocation",
                                      Object{{"artifactLocation",
                                              artifact(Failed.File)}}}}}}});
    for (const std::string &Remark : Run.Remarks)
      Notifications.push_back(
          Object{{"level", "note"}, {"message", message(Remark)}});
    return Object{{"executionSuccessful", Run.Failures.empty()},
                  {"toolExecutionNotifications", std::move(Notifications)}};
  }

private:
  Object artifact(StringRef File) const {
    std::string Relative = relativePath(File, Base);
    if (StringRef(Relative).starts_with("../"))
      return Object{{"uri", "file://" + percentEncoded(File)}};
    return Object{{"uri", percentEncoded(Relative)}, {"uriBaseId", RootName}};
  }

  Object region(StringRef File, size_t Offset, size_t Length) {
    SourceFile::Position Start = Files.get(File).positionOf(Offset);
    SourceFile::Position End = Files.get(File).positionOf(Offset + Length);
    return Object{{"startLine", Start.Line},
                  {"startColumn", Start.Column},
                  {"endLine", End.Line},
                  {"endColumn", End.Column}};
  }

  Object location(const Location &Where, size_t Length) {
    size_t Offset = Files.get(Where.File).offsetOf(Where);
    return Object{{"physicalLocation",
                   Object{{"artifactLocation", artifact(Where.File)},
                          {"region", region(Where.File, Offset,
                                            std::max<size_t>(Length, 1))}}}};
  }

  /// The notes trace the path from the call to where its error is lost.
  void addNotes(const Finding &Found, Object &Result) {
    Object Origin = location(Found.Where, Found.Length);
    Origin["message"] = message(Found.Message);
    Array Flow{Object{{"location", std::move(Origin)}}};
    Array Related;
    for (const Note &Step : Found.Notes) {
      if (Step.Where.Line == 0 || Related.size() == MaxNotes)
        continue;
      Object NoteLocation = location(Step.Where, 1);
      NoteLocation["message"] = message(Step.Message);
      Flow.push_back(Object{{"location", Object(NoteLocation)}});
      NoteLocation["id"] = Related.size() + 1;
      Related.push_back(std::move(NoteLocation));
    }
    if (Related.empty())
      return;
    Result["relatedLocations"] = std::move(Related);
    Result["codeFlows"] = Array{
        Object{{"threadFlows", Array{Object{{"locations", std::move(Flow)}}}}}};
  }

  Object fix(StringRef File, const Fix &Proposed) {
    Array Replacements;
    for (const Edit &Change : Proposed.Edits)
      Replacements.push_back(
          Object{{"deletedRegion", region(File, Change.Offset, Change.Length)},
                 {"insertedContent",
                  llvm::json::isUTF8(Change.Text)
                      ? Object{{"text", Change.Text}}
                      : Object{{"binary", llvm::encodeBase64(Change.Text)}}}});
    StringRef Caveat = Proposed.NeedsRuntimeHeader
                           ? " (needs cutidy/check.h, which --fix provides)"
                           : "";
    return Object{{"description", message(Proposed.Description + Caveat.str())},
                  {"artifactChanges",
                   Array{Object{{"artifactLocation", artifact(File)},
                                {"replacements", std::move(Replacements)}}}}};
  }

  const RunResult &Run;
  StringRef Base;
  SourceFiles Files;
};

} // namespace

void printSarif(const RunResult &Run, StringRef Base,
                llvm::raw_ostream &Stream) {
  SarifBuilder Builder(Run, Base);
  llvm::ArrayRef Shown =
      llvm::ArrayRef(Run.Findings).take_front(MaxSarifResults);
  std::vector<std::string> Fingerprints = fingerprintsOf(Shown, Base);
  std::string Root = percentEncoded(Base.rtrim('/'));
  llvm::json::OStream Out(Stream, /*IndentSize=*/2);
  auto PrintRun = [&] {
    Out.attribute("tool", tool());
    Out.attribute("invocations", Array{Builder.invocation()});
    Out.attribute("originalUriBaseIds",
                  Object{{RootName, Object{{"uri", "file://" + Root + "/"}}}});
    Out.attribute("columnKind", "utf16CodeUnits");
    Out.attributeArray("results", [&] {
      for (auto [Found, Fingerprint] : llvm::zip(Shown, Fingerprints))
        Out.value(Builder.result(Found, Fingerprint));
    });
  };
  Out.object([&] {
    Out.attribute("$schema", Schema);
    Out.attribute("version", "2.1.0");
    Out.attributeArray("runs", [&] { Out.object(PrintRun); });
  });
  Stream << '\n';
}

} // namespace cutidy
