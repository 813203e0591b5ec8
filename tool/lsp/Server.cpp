#include "tool/lsp/Server.h"
#include "tool/lsp/Actions.h"
#include "tool/lsp/Connection.h"
#include "tool/lsp/Diagnostics.h"
#include "tool/lsp/Scheduler.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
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

/// Parameters that LLVM has no type for.
struct Untyped {
  Object Fields;
};
bool fromJSON(const Value &From, Untyped &To, llvm::json::Path /*Where*/) {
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
      : Work(Defaults, Open, [this](Document &Shown) { publish(Shown); }) {
    llvm::lsp::MessageHandler &On = Editor.Handlers;
    On.method("initialize", this, &Server::initialize);
    On.method("textDocument/codeAction", this, &Server::codeAction);
    On.method("textDocument/hover", this, &Server::hover);
    On.method("workspace/executeCommand", this, &Server::fix);
    On.notification("textDocument/didOpen", this, &Server::didOpen);
    On.notification("textDocument/didChange", this, &Server::didChange);
    On.notification("textDocument/willSave", this, &Server::willSave);
    On.notification("textDocument/didSave", this, &Server::didSave);
    On.notification("textDocument/didClose", this, &Server::didClose);
    On.notification("workspace/didChangeWatchedFiles", this,
                    &Server::didChangeFiles);
    On.notification("workspace/didChangeWorkspaceFolders", this,
                    &Server::didChangeFolders);
  }

  bool run() {
    while (Editor.isOpen()) {
      Work.runUntilInput(STDIN_FILENO);
      Editor.readInput();
    }
    return Editor.isShutDown();
  }

private:
  void initialize(const Untyped &Given, Callback<Value> Reply) {
    addFolders(Given.Fields.getArray("workspaceFolders"));
    if (Array Root{Object{{"uri", Given.Fields.getString("rootUri")}}};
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

  void didChangeFolders(const Untyped &Given) {
    const Object *Event = Given.Fields.getObject("event");
    if (!Event)
      return;
    for (const std::string &Folder : foldersIn(Event->getArray("removed")))
      Folders.erase(Folder);
    addFolders(Event->getArray("added"));
  }

  void didChangeFiles(const llvm::lsp::NoParams & /*Given*/) {
    Work.diskChanged();
  }

  Document *find(StringRef Uri) {
    auto Found = Open.find(Uri);
    return Found == Open.end() ? nullptr : &Found->second;
  }

  Document *find(const Untyped &Given) {
    const Object *Named = Given.Fields.getObject("textDocument");
    return Named ? find(Named->getString("uri").value_or("")) : nullptr;
  }

  void didOpen(const llvm::lsp::DidOpenTextDocumentParams &Given) {
    const llvm::lsp::TextDocumentItem &Item = Given.textDocument;
    std::string Path = realPath(Item.uri.file());
    auto Holder = llvm::find_if(
        Folders, [&](StringRef Folder) { return isWithin(Path, Folder); });
    // Going to a definition opens headers that are not the user's.
    if (Holder == Folders.end() && !Folders.empty() &&
        kindOfFile(Path) != FileKind::Source)
      return;
    std::string Uri = Item.uri.uri().str();
    Open.erase(Uri);
    Work.textChanged(
        &Open.try_emplace(Uri, Item, Holder == Folders.end() ? "" : *Holder)
             .first->second);
  }

  void didChange(const llvm::lsp::DidChangeTextDocumentParams &Given) {
    Document *Changed = find(Given.textDocument.uri.uri());
    if (!Changed || Given.contentChanges.empty())
      return;
    if (Given.contentChanges.back().range)
      return llvm::lsp::Logger::error("a change must hold the whole text");
    Changed->change(Given.contentChanges.back().text,
                    Given.textDocument.version);
    Work.textChanged(Changed);
  }

  void willSave(const Untyped &Given) {
    constexpr int64_t AfterDelay = 2;
    if (Document *Saved = find(Given))
      Saved->IsAutosaving = Given.Fields.getInteger("reason") == AfterDelay;
  }

  void didSave(const Untyped &Given) {
    Document *Saved = find(Given);
    if (!Saved)
      return;
    if (!std::exchange(Saved->IsAutosaving, false))
      Saved->settle();
    Work.diskChanged(Saved);
  }

  void didClose(const llvm::lsp::DidCloseTextDocumentParams &Given) {
    if (!Open.erase(Given.textDocument.uri.uri().str()))
      return;
    Editor.notify(
        "textDocument/publishDiagnostics",
        Object{{"uri", Given.textDocument.uri}, {"diagnostics", Array()}});
    Work.textChanged(nullptr);
  }

  void publish(Document &Shown) {
    Value Diagnostics = diagnosticsOf(Shown, Open);
    if (Shown.Published == Diagnostics)
      return;
    Shown.Published = Diagnostics;
    Editor.notify("textDocument/publishDiagnostics",
                  Object{{"uri", Shown.Uri},
                         {"version", Shown.version()},
                         {"diagnostics", std::move(Diagnostics)}});
  }

  void hover(const llvm::lsp::TextDocumentPositionParams &Given,
             Callback<std::optional<llvm::lsp::Hover>> Reply) {
    const Document *Shown = find(Given.textDocument.uri.uri());
    Reply(Shown ? hoverAt(*Shown, Given.position) : std::nullopt);
  }

  void codeAction(const llvm::lsp::CodeActionParams &Given,
                  Callback<Value> Reply) {
    const Document *Shown = find(Given.textDocument.uri.uri());
    Reply(Shown ? actionsFor(*Shown, Given) : Array());
  }

  static llvm::Error outdated() {
    return llvm::make_error<LSPError>("the file has changed; try again",
                                      ErrorCode::ContentModified);
  }

  void fix(const FixParameters &Given, Callback<Value> Reply) {
    const Document *Target = find(Given.Uri);
    if (!Target || (Given.Index && (Given.Revision != Target->revision() ||
                                    *Given.Index >= Target->findings().size())))
      return Reply(outdated());
    std::vector<FindingKey> Chosen;
    if (Given.Index) {
      const Finding &Found = Target->findings()[*Given.Index];
      Chosen.push_back({Found.Where, Found.Check});
    }
    Work.fix(*Target, std::move(Chosen),
             [this, Reply = std::move(Reply)](
                 const Document *Current, const BackendReply &Answer) mutable {
               if (!Current)
                 return Reply(outdated());
               apply(*Current, Answer, std::move(Reply));
             });
  }

  void apply(const Document &Target, const BackendReply &Answer,
             Callback<Value> Reply) {
    if (!Answer.Problem.empty())
      return Reply(llvm::make_error<LSPError>(printable(Answer.Problem),
                                              ErrorCode::RequestFailed));

    for (const std::string &Remark : Answer.Remarks)
      Editor.notify(
          "window/showMessage",
          Object{{"type", static_cast<int>(llvm::lsp::MessageType::Info)},
                 {"message", "cutidy: " + printable(Remark)}});
    if (Answer.Edits.empty())
      return Reply(nullptr);
    // Fixing on save must not go on before the edit is in.
    Editor.call("workspace/applyEdit",
                Object{{"label", "cutidy's fix"},
                       {"edit", workspaceEditOf(Target, Answer.Edits)}},
                [Done = std::make_shared<Callback<Value>>(std::move(Reply))](
                    const Value &) { (*Done)(nullptr); });
  }

  Connection Editor;
  /// Sorted, so that of nested folders the outer one is found.
  std::set<std::string> Folders;
  Documents Open;
  Scheduler Work;
};

} // namespace

bool serve(const RunOptions &Defaults) {
  bool WasShutDown = Server(Defaults).run();
  // An editor that is gone needs no more answers.
  llvm::outs().clear_error();
  return WasShutDown;
}

} // namespace cutidy::lsp
