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

bool fromJSON(const Value &From, ActionParameters &To, llvm::json::Path Where) {
  llvm::json::ObjectMapper Fields(From, Where);
  if (!Fields || !Fields.map("textDocument", To.File) ||
      !Fields.map("range", To.Selection))
    return false;
  const Object *Context = From.getAsObject()->getObject("context");
  const Value *Only = Context ? Context->get("only") : nullptr;
  return !Only || Only->getAsNull() || fromJSON(*Only, To.Kinds, Where);
}

Value workspaceEditOf(const Document &Doc, llvm::ArrayRef<Edit> Edits) {
  llvm::lsp::WorkspaceEdit Result;
  for (const Edit &Change : Edits)
    Result.changes[Doc.Uri.uri().str()].push_back(
        textEditOf(Doc.source(), Change));
  return Result;
}

static bool isFixable(const Finding &Found) {
  return Found.Fixes.chosen() && Found.fixedFile() == Found.Where.File;
}

static Object fixAction(const Document &Doc, const std::string &Title,
                        StringRef Kind, Object Argument = {}) {
  Argument["uri"] = Doc.Uri;
  return Object{{"title", Title},
                {"kind", Kind},
                {"command", Object{{"title", Title},
                                   {"command", FixCommand},
                                   {"arguments", Array{std::move(Argument)}}}}};
}

static void addQuickFixes(const Document &Doc, uint64_t Index, Array &Actions) {
  const Finding &Found = Doc.findings()[Index];
  auto Add = [&](Object Action) {
    Action["diagnostics"] = Array{diagnosticOf(Doc.source(), Found)};
    Actions.push_back(std::move(Action));
  };
  auto AddEdit = [&](const std::string &Title, const Edit &Change) {
    Add(Object{{"title", Title},
               {"kind", QuickFixKind},
               {"edit", workspaceEditOf(Doc, Change)}});
  };
  if (isFixable(Found)) {
    std::string Title = printable(Found.Fixes.Candidates.front().Description);
    Title[0] = llvm::toUpper(Title[0]);
    Object Action =
        fixAction(Doc, Title, QuickFixKind,
                  Object{{"revision", Doc.revision()}, {"index", Index}});
    Action["isPreferred"] = true;
    Add(std::move(Action));
  }
  if (std::optional<Edit> Cast = castToVoid(Doc.source(), Found))
    AddEdit("Ignore the status on purpose, with (void)", *Cast);
  AddEdit("Silence " + Found.Check + " here, with NOLINT",
          addNoLint(Doc.source(), Found));
}

Array actionsFor(const Document &Doc, const ActionParameters &Params) {
  auto IsRequested = [&](StringRef Kind) {
    return llvm::any_of(Params.Kinds, [&](const std::string &Wanted) {
      return Kind == Wanted || Kind.starts_with(Wanted + ".");
    });
  };
  const std::string FixAll = "Fix all of cutidy's findings in this file";
  Array Actions;
  if (Params.Kinds.empty() || IsRequested(QuickFixKind)) {
    for (auto [Index, Found] : llvm::enumerate(Doc.findings()))
      if (llvm::lsp::Range Marked = rangeOf(Doc.source(), Found);
          Marked.start.line <= Params.Selection.end.line &&
          Params.Selection.start.line <= Marked.end.line)
        addQuickFixes(Doc, Index, Actions);
    if (!Actions.empty() && llvm::count_if(Doc.findings(), isFixable) > 1)
      Actions.push_back(fixAction(Doc, FixAll, QuickFixKind));
  }
  // Fix-on-save asks for this action before the last edit has been analysed, so
  // it is offered even without findings.
  if (IsRequested(FixAllKind))
    Actions.push_back(fixAction(Doc, FixAll, FixAllKind));
  return Actions;
}

} // namespace cutidy::lsp
