#include "tool/report/CodeHosts.h"
#include "tool/baseline/FindingIdentity.h"
#include "tool/support/Display.h"
#include "tool/support/SourceFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using llvm::StringRef;
using llvm::json::Object;

namespace cutidy {
namespace {

/// Percent-encodes the characters in \p Special. GitHub's runner decodes only a
/// few, and fewer in a message than in a property.
std::string escapeForGitHub(StringRef Text, StringRef Special) {
  std::string Result;
  for (char Char : Text)
    if (Special.contains(Char))
      Result += "%" + llvm::toHex(StringRef(&Char, 1));
    else
      Result += Char;
  return Result;
}

std::string escapeProperty(StringRef Text) {
  return escapeForGitHub(printable(Text), "%:,");
}

std::string describe(const Location &Where, StringRef Base) {
  if (Where.Line == 0)
    return "";
  return llvm::formatv("{0}:{1}:{2}: ", relativePath(Where.File, Base),
                       Where.Line, Where.Column);
}

/// The job's log shows only this text, so it repeats the location.
std::string annotationText(const Finding &Found, StringRef Base) {
  std::string Text = printable(describe(Found.Where, Base) + Found.Message);
  for (const Note &Step : Found.Notes)
    Text += "\nnote: " + printable(describe(Step.Where, Base) + Step.Message);
  if (!Found.Fixes.Candidates.empty())
    Text += "\nfix: " + printable(Found.Fixes.Candidates.front().Description);
  return escapeForGitHub(Text, "%\n");
}

} // namespace

void printGitHub(const RunResult &Run, StringRef Base, llvm::raw_ostream &Out) {
  SourceFiles Files;
  for (const Finding &Found : Run.Findings) {
    const SourceFile &File = Files.get(Found.Where.File);
    size_t Offset = File.offsetOf(Found.Where);
    SourceFile::Position Start = File.positionOf(Offset);
    SourceFile::Position End = File.positionOf(Offset + Found.Length);
    Out << "::warning file="
        << escapeProperty(relativePath(Found.Where.File, Base))
        << ",line=" << Start.Line << ",endLine=" << End.Line;
    // An annotation of several lines must have no columns.
    if (Start.Line == End.Line)
      Out << ",col=" << Start.Column << ",endColumn=" << End.Column;
    Out << ",title=" << escapeProperty(Found.Check)
        << "::" << annotationText(Found, Base) << '\n';
  }
  for (const FailedUnit &Failed : Run.Failures) {
    std::string Name = relativePath(Failed.File, Base);
    Out << "::error file=" << escapeProperty(Name) << ",title=cutidy::"
        << escapeForGitHub(
               printable(Name + " was not analysed: " + Failed.Reason), "%")
        << '\n';
  }
}

void printGitLab(const RunResult &Run, StringRef Base,
                 llvm::raw_ostream &Stream) {
  llvm::json::OStream Out(Stream, /*IndentSize=*/2);
  auto PrintIssue = [&](const Finding &Found, StringRef Fingerprint,
                        StringRef Severity) {
    Out.value(Object{
        {"description", printable(Found.Message)},
        {"check_name", Found.Check},
        {"fingerprint", Fingerprint},
        {"severity", Severity},
        {"location",
         Object{{"path", unicodePath(relativePath(Found.Where.File, Base))},
                {"lines", Object{{"begin", Found.Where.Line}}}}}});
  };
  std::vector<Finding> Failures;
  Failures.reserve(Run.Failures.size());
  for (const FailedUnit &Failed : Run.Failures)
    Failures.push_back(
        {"cutidy", {Failed.File, 1, 1}, "not analysed: " + Failed.Reason});
  Out.array([&] {
    for (auto [Found, Fingerprint] :
         llvm::zip(Run.Findings, fingerprintsOf(Run.Findings, Base)))
      PrintIssue(Found, Fingerprint, "major");
    for (auto [Found, Fingerprint] :
         llvm::zip(Failures, fingerprintsOf(Failures, Base)))
      PrintIssue(Found, Fingerprint, "blocker");
  });
  Stream << '\n';
}

} // namespace cutidy
