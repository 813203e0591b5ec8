#include "tool/lsp/Actions.h"
#include "tool/lsp/Diagnostics.h"
#include "tool/lsp/Suppression.h"
#include "tool/support/Display.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

namespace cutidy::lsp {

bool fromJSON(const Value &From, FixParameters &To, llvm::json::Path Where) {
  const Object *Call = From.getAsObject();
  const Array *Arguments = Call ? Call->getArray("arguments") : nullptr;
  if (!Arguments || Arguments->size() != 1 ||
      Call->getString("command") != FixCommand) {
    Where.report("expected the command cutidy.fix with one argument");
    return false;
  }
  llvm::json::ObjectMapper Fields(Arguments->front(), Where);
  return Fields && Fields.map("uri", To.Uri) &&
         Fields.map("revision", To.Revision) && Fields.map("index", To.Index);
}

Value workspaceEditOf(const Document &Shown, llvm::ArrayRef<Edit> Edits) {
  llvm::lsp::WorkspaceEdit Result;
  for (const Edit &Change : Edits)
    Result.changes[Shown.Uri.uri().str()].push_back(
        textEditOf(Shown.source(), Change));
  return Result;
}

static bool isFixable(const Finding &Found) {
  return !Found.Fixes.Candidates.empty();
}

static Object fixAction(const Document &Shown, const std::string &Title,
                        StringRef Kind, Object Argument = {}) {
  Argument["uri"] = Shown.Uri;
  return Object{{"title", Title},
                {"kind", Kind},
                {"command", Object{{"title", Title},
                                   {"command", FixCommand},
                                   {"arguments", Array{std::move(Argument)}}}}};
}

static void addQuickFixes(const Document &Shown, uint64_t Index, Array &To) {
  const Finding &Found = Shown.findings()[Index];
  auto Add = [&](Object Action) {
    Action["diagnostics"] = Array{diagnosticOf(Shown.source(), Found)};
    To.push_back(std::move(Action));
  };
  auto AddEdit = [&](const std::string &Title, const Edit &Change) {
    Add(Object{{"title", Title},
               {"kind", QuickFixKind},
               {"edit", workspaceEditOf(Shown, Change)}});
  };
  if (isFixable(Found)) {
    std::string Title = printable(Found.Fixes.Candidates.front().Description);
    Title[0] = llvm::toUpper(Title[0]);
    Object Action =
        fixAction(Shown, Title, QuickFixKind,
                  Object{{"revision", Shown.revision()}, {"index", Index}});
    Action["isPreferred"] = true;
    Add(std::move(Action));
  }
  if (std::optional<Edit> Cast = castToVoid(Shown.source(), Found))
    AddEdit("Ignore the status on purpose, with (void)", *Cast);
  AddEdit("Silence " + Found.Check + " here, with NOLINT",
          addNoLint(Shown.source(), Found));
}

Array actionsFor(const Document &Shown,
                 const llvm::lsp::CodeActionParams &Asked) {
  auto IsNamed = [&](StringRef Kind) {
    return llvm::any_of(Asked.context.only, [&](const std::string &Wanted) {
      return Kind == Wanted || Kind.starts_with(Wanted + ".");
    });
  };
  const std::string FixAll = "Fix all of cutidy's findings in this file";
  Array Actions;
  if (Asked.context.only.empty() || IsNamed(QuickFixKind)) {
    for (auto [Index, Found] : llvm::enumerate(Shown.findings()))
      if (llvm::lsp::Range Marked = rangeOf(Shown.source(), Found);
          Marked.start.line <= Asked.range.end.line &&
          Asked.range.start.line <= Marked.end.line)
        addQuickFixes(Shown, Index, Actions);
    if (!Actions.empty() && llvm::count_if(Shown.findings(), isFixable) > 1)
      Actions.push_back(fixAction(Shown, FixAll, QuickFixKind));
  }
  // Fixing on save asks for this before the last edit has its verdict.
  if (IsNamed(FixAllKind))
    Actions.push_back(fixAction(Shown, FixAll, FixAllKind));
  return Actions;
}

} // namespace cutidy::lsp
