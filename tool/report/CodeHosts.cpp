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

/// The runner decodes only these characters, and fewer in the message.
std::string encoded(StringRef Text, StringRef Special) {
  std::string Result;
  for (char Next : Text)
    if (Special.contains(Next))
      Result += "%" + llvm::toHex(StringRef(&Next, 1));
    else
      Result += Next;
  return Result;
}

std::string property(StringRef Text) { return encoded(printable(Text), "%:,"); }

std::string describe(const Location &Where, StringRef Top) {
  if (Where.Line == 0)
    return "";
  return llvm::formatv("{0}:{1}:{2}: ", relativePath(Where.File, Top),
                       Where.Line, Where.Column);
}

/// The job's log shows only this, so it repeats the place.
std::string annotationText(const Finding &Found, StringRef Top) {
  std::string Text = printable(describe(Found.Where, Top) + Found.Message);
  for (const Note &Step : Found.Notes)
    Text += "\nnote: " + printable(describe(Step.Where, Top) + Step.Message);
  if (!Found.Fixes.Candidates.empty())
    Text += "\nfix: " + printable(Found.Fixes.Candidates.front().Description);
  return encoded(Text, "%\n");
}

} // namespace

void printGitHub(const RunResult &Run, StringRef Top, llvm::raw_ostream &Out) {
  SourceFiles Files;
  for (const Finding &Found : Run.Findings) {
    const SourceFile &File = Files.get(Found.Where.File);
    size_t Offset = File.offsetOf(Found.Where);
    SourceFile::Position Start = File.positionOf(Offset);
    SourceFile::Position End = File.positionOf(Offset + Found.Length);
    Out << "::warning file=" << property(relativePath(Found.Where.File, Top))
        << ",line=" << Start.Line << ",endLine=" << End.Line;
    // An annotation of several lines must have no columns.
    if (Start.Line == End.Line)
      Out << ",col=" << Start.Column << ",endColumn=" << End.Column;
    Out << ",title=" << property(Found.Check)
        << "::" << annotationText(Found, Top) << '\n';
  }
  for (const FailedUnit &Failed : Run.Failures) {
    std::string Name = relativePath(Failed.File, Top);
    Out << "::error file=" << property(Name) << ",title=cutidy::"
        << encoded(printable(Name + " was not analysed: " + Failed.Reason), "%")
        << '\n';
  }
}

void printGitLab(const RunResult &Run, StringRef Top,
                 llvm::raw_ostream &Stream) {
  llvm::json::OStream Out(Stream, /*IndentSize=*/2);
  auto Issue = [&](const Finding &Found, StringRef Print, StringRef Severity) {
    Out.value(Object{
        {"description", printable(Found.Message)},
        {"check_name", Found.Check},
        {"fingerprint", Print},
        {"severity", Severity},
        {"location",
         Object{{"path", unicodePath(relativePath(Found.Where.File, Top))},
                {"lines", Object{{"begin", Found.Where.Line}}}}}});
  };
  std::vector<Finding> Failures;
  Failures.reserve(Run.Failures.size());
  for (const FailedUnit &Failed : Run.Failures)
    Failures.push_back(
        {"cutidy", {Failed.File, 1, 1}, "not analysed: " + Failed.Reason});
  Out.array([&] {
    for (auto [Found, Print] :
         llvm::zip(Run.Findings, fingerprintsOf(Run.Findings, Top)))
      Issue(Found, Print, "major");
    for (auto [Found, Print] :
         llvm::zip(Failures, fingerprintsOf(Failures, Top)))
      Issue(Found, Print, "blocker");
  });
  Stream << '\n';
}

} // namespace cutidy
