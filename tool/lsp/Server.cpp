#include "tool/lsp/Server.h"
#include "tool/lsp/Actions.h"
#include "tool/lsp/Connection.h"
#include "tool/lsp/Diagnostics.h"
#include "tool/lsp/Scheduler.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>
#include <optional>
#include <set>
#include <unistd.h>

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;
using llvm::lsp::Callback;
using llvm::lsp::ErrorCode;
using llvm::lsp::LSPError;

namespace cutidy::lsp {
namespace {

/// Holds the parameters of a message that LLVM has no type for.
struct UntypedParams {
  Object Fields;
};
bool fromJSON(const Value &From, UntypedParams &To,
              llvm::json::Path /*Where*/) {
  if (const Object *Fields = From.getAsObject())
    To.Fields = *Fields;
  return true;
}

std::vector<std::string> foldersIn(const Array *List) {
  std::vector<std::string> Folders;
  if (List)
    for (const Value &Item : *List)
      if (const Object *Folder = Item.getAsObject())
        if (auto Uri = llvm::expectedToOptional(llvm::lsp::URIForFile::fromURI(
                Folder->getString("uri").value_or(""))))
          Folders.push_back(realPath(Uri->file()));
  return Folders;
}

class Server {
public:
  explicit Server(const RunOptions &Defaults)
      : Tasks(Defaults, Open, [this](Document &Doc) { publish(Doc); }) {
    llvm::lsp::MessageHandler &Handlers = Editor.Handlers;
    Handlers.method("initialize", this, &Server::initialize);
    Handlers.method("textDocument/codeAction", this, &Server::codeAction);
    Handlers.method("textDocument/hover", this, &Server::hover);
    Handlers.method("workspace/executeCommand", this, &Server::executeCommand);
    Handlers.notification("textDocument/didOpen", this, &Server::didOpen);
    Handlers.notification("textDocument/didChange", this, &Server::didChange);
    Handlers.notification("textDocument/willSave", this, &Server::willSave);
    Handlers.notification("textDocument/didSave", this, &Server::didSave);
    Handlers.notification("textDocument/didClose", this, &Server::didClose);
    Handlers.notification("workspace/didChangeWatchedFiles", this,
                          &Server::didChangeFiles);
    Handlers.notification("workspace/didChangeWorkspaceFolders", this,
                          &Server::didChangeFolders);
  }

  bool run() {
    while (Editor.isOpen()) {
      Tasks.runUntilInput(STDIN_FILENO);
      Editor.readInput();
    }
    return Editor.isShutDown();
  }

private:
  void initialize(const UntypedParams &Params, Callback<Value> Reply) {
    addFolders(Params.Fields.getArray("workspaceFolders"));
    if (Array Root{Object{{"uri", Params.Fields.getString("rootUri")}}};
        Folders.empty())
      addFolders(&Root);
    constexpr int WholeText =
        static_cast<int>(llvm::lsp::TextDocumentSyncKind::Full);
    Object Capabilities{
        {"positionEncoding", "utf-16"},
        {"textDocumentSync", Object{{"openClose", true},
                                    {"change", WholeText},
                                    {"willSave", true},
                                    {"save", true}}},
        {"hoverProvider", true},
        {"codeActionProvider",
         Object{{"codeActionKinds", Array{QuickFixKind, FixAllKind}}}},
        {"executeCommandProvider", Object{{"commands", Array{FixCommand}}}},
        {"workspace",
         Object{{"workspaceFolders",
                 Object{{"supported", true}, {"changeNotifications", true}}}}}};
    Reply(Object{{"capabilities", std::move(Capabilities)},
                 {"serverInfo",
                  Object{{"name", "cutidy"}, {"version", CUTIDY_VERSION}}}});
  }

  void addFolders(const Array *List) {
    for (std::string &Folder : foldersIn(List))
      Folders.insert(std::move(Folder));
  }

  void didChangeFolders(const UntypedParams &Params) {
    const Object *Event = Params.Fields.getObject("event");
    if (!Event)
      return;
    for (const std::string &Folder : foldersIn(Event->getArray("removed")))
      Folders.erase(Folder);
    addFolders(Event->getArray("added"));
  }

  void didChangeFiles(const llvm::lsp::NoParams & /*Params*/) {
    Tasks.diskChanged();
  }

  Document *find(StringRef Uri) {
    auto Found = Open.find(Uri);
    return Found == Open.end() ? nullptr : &Found->second;
  }

  Document *find(const UntypedParams &Params) {
    const Object *Identifier = Params.Fields.getObject("textDocument");
    return Identifier ? find(Identifier->getString("uri").value_or(""))
                      : nullptr;
  }

  void didOpen(const llvm::lsp::DidOpenTextDocumentParams &Params) {
    const llvm::lsp::TextDocumentItem &Item = Params.textDocument;
    std::string Path = realPath(Item.uri.file());
    auto Workspace = llvm::find_if(
        Folders, [&](StringRef Folder) { return isWithin(Path, Folder); });
    // Headers outside the workspace are ignored. "Go to definition" opens many
    // that are not the user's.
    if (Workspace == Folders.end() && !Folders.empty() &&
        kindOfFile(Path) != FileKind::Source)
      return;
    std::string Uri = Item.uri.uri().str();
    Open.erase(Uri);
    Tasks.textChanged(
        &Open.try_emplace(Uri, Item,
                          Workspace == Folders.end() ? "" : *Workspace)
             .first->second);
  }

  void didChange(const llvm::lsp::DidChangeTextDocumentParams &Params) {
    Document *Changed = find(Params.textDocument.uri.uri());
    if (!Changed || Params.contentChanges.empty())
      return;
    if (Params.contentChanges.back().range)
      return llvm::lsp::Logger::error("a change must hold the whole text");
    Changed->change(Params.contentChanges.back().text,
                    Params.textDocument.version);
    Tasks.textChanged(Changed);
  }

  void willSave(const UntypedParams &Params) {
    constexpr int64_t AfterDelay = 2;
    if (Document *Saved = find(Params))
      Saved->IsAutosaving = Params.Fields.getInteger("reason") == AfterDelay;
  }

  void didSave(const UntypedParams &Params) {
    Document *Saved = find(Params);
    if (!Saved)
      return;
    if (!std::exchange(Saved->IsAutosaving, false))
      Saved->markComplete();
    Tasks.diskChanged(Saved);
  }

  void didClose(const llvm::lsp::DidCloseTextDocumentParams &Params) {
    if (!Open.erase(Params.textDocument.uri.uri().str()))
      return;
    Editor.notify(
        "textDocument/publishDiagnostics",
        Object{{"uri", Params.textDocument.uri}, {"diagnostics", Array()}});
    Tasks.textChanged(nullptr);
  }

  void publish(Document &Doc) {
    Value Diagnostics = diagnosticsOf(Doc, Open);
    if (Doc.Published == Diagnostics)
      return;
    Doc.Published = Diagnostics;
    Editor.notify("textDocument/publishDiagnostics",
                  Object{{"uri", Doc.Uri},
                         {"version", Doc.version()},
                         {"diagnostics", std::move(Diagnostics)}});
  }

  void hover(const llvm::lsp::TextDocumentPositionParams &Params,
             Callback<std::optional<llvm::lsp::Hover>> Reply) {
    const Document *Doc = find(Params.textDocument.uri.uri());
    Reply(Doc ? hoverAt(*Doc, Params.position) : std::nullopt);
  }

  void codeAction(const ActionParameters &Params, Callback<Value> Reply) {
    const Document *Doc = find(Params.File.uri.uri());
    Reply(Doc ? actionsFor(*Doc, Params) : Array());
  }

  static llvm::Error contentModifiedError() {
    return llvm::make_error<LSPError>("the file has changed; try again",
                                      ErrorCode::ContentModified);
  }

  void executeCommand(const FixParameters &Params, Callback<Value> Reply) {
    const Document *Target = find(Params.Uri);
    if (!Target ||
        (Params.Index && (Params.Revision != Target->revision() ||
                          *Params.Index >= Target->findings().size())))
      return Reply(contentModifiedError());
    std::vector<FindingKey> Chosen;
    if (Params.Index) {
      const Finding &Found = Target->findings()[*Params.Index];
      Chosen.push_back({Found.Where, Found.Check});
    }
    Tasks.fix(
        *Target, std::move(Chosen),
        [this, Reply = std::move(Reply)](const Document *Current,
                                         const BackendReply &Response) mutable {
          if (!Current)
            return Reply(contentModifiedError());
          applyFixReply(*Current, Response, std::move(Reply));
        });
  }

  void applyFixReply(const Document &Target, const BackendReply &Response,
                     Callback<Value> Reply) {
    if (!Response.Problem.empty())
      return Reply(llvm::make_error<LSPError>(printable(Response.Problem),
                                              ErrorCode::RequestFailed));

    for (const std::string &Remark : Response.Remarks)
      Editor.notify(
          "window/showMessage",
          Object{{"type", static_cast<int>(llvm::lsp::MessageType::Info)},
                 {"message", "cutidy: " + printable(Remark)}});
    if (Response.Edits.empty())
      return Reply(nullptr);
    // Reply only once the editor has applied the edit, or fix-on-save would
    // save the old text.
    Editor.call(
        "workspace/applyEdit",
        Object{{"label", "cutidy's fix"},
               {"edit", workspaceEditOf(Target, Response.Edits)}},
        [SharedReply = std::make_shared<Callback<Value>>(std::move(Reply))](
            const Value &Answer) { (*SharedReply)(outcomeOfEdit(Answer)); });
  }

  static llvm::Expected<Value> outcomeOfEdit(const Value &Answer) {
    const Object *Fields = Answer.getAsObject();
    if (Fields && Fields->getBoolean("applied") == true)
      return nullptr;
    std::string Message = "the editor did not apply the fix";
    if (auto Reason =
            Fields ? Fields->getString("failureReason") : std::nullopt)
      Message += ": " + printable(*Reason);
    return llvm::make_error<LSPError>(Message, ErrorCode::RequestFailed);
  }

  Connection Editor;
  /// The workspace folders. They are sorted, so that the outermost of nested
  /// folders is found first.
  std::set<std::string> Folders;
  Documents Open;
  Scheduler Tasks;
};

} // namespace

bool serve(const RunOptions &Defaults) {
  bool WasShutDown = Server(Defaults).run();
  // Failing to write to an editor that has gone is not an error.
  llvm::outs().clear_error();
  return WasShutDown;
}

} // namespace cutidy::lsp
