#include "tool/lsp/backend/Backend.h"
#include "tool/baseline/KnownFindings.h"
#include "tool/lsp/backend/FixDocument.h"
#include "tool/lsp/backend/OpenUnits.h"
#include "tool/project/config/ConfigFile.h"
#include "tool/scan/ScannedFile.h"
#include "tool/support/Codec.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <unistd.h>

using llvm::Error;
using llvm::StringRef;

namespace cutidy::lsp {
namespace {

/// The state for analysing one open file as `cutidy FILE` would.
struct FileState {
  RunOptions Options;
  std::unique_ptr<Engine> Eng;
  std::optional<KnownFindings> Known;
  /// Why the setup failed, or empty if it succeeded.
  std::string Problem;
  /// The stamps of the configuration files, the baseline and the compile
  /// database, whether or not they exist.
  std::vector<FileStamp> SettingStamps;
};

/// Returns the project's root. If no .cutidy.yaml or .git marks one, that is
/// the workspace folder.
llvm::Expected<std::string> rootFor(const BackendRequest &Request,
                                    const RunOptions &Defaults) {
  llvm::Expected<std::string> Root =
      findRoot({.Paths = {Request.File}, .Root = Defaults.Root});
  if (!Root || !Defaults.Root.empty() || Request.Workspace.empty() ||
      isMarkedAsRoot(*Root))
    return Root;
  return Request.Workspace;
}

class Backend {
public:
  Backend(const Subprocess &Server, const RunOptions &Defaults)
      : Server(Server), Defaults(Defaults), Units(Server) {}

  BackendReply handle(const BackendRequest &Request) {
    Overlay Open;
    for (const OpenFile &File : Request.Open)
      Open[File.Path] = File.Text;
    Units.dropOutdated(Open, Request.DiskChanged);
    std::erase_if(States, [&](const auto &Entry) {
      return !Open.contains(Entry.first) ||
             (Request.DiskChanged && Entry.first == Request.File);
    });

    BackendReply Reply{.Dependencies = {FileStamp::of(Request.File)}};
    // A file that was never saved is not analysed, as its folder and name may
    // still change.
    if (!llvm::sys::fs::exists(Request.File))
      return Reply;
    auto [Entry, IsNew] = States.try_emplace(Request.File);
    FileState &State = Entry->second;
    if (IsNew)
      if (Error Problem = prepare(Request, State))
        State.Problem = llvm::toString(std::move(Problem));
    llvm::append_range(Reply.Dependencies, State.SettingStamps);

    if (State.Problem.empty()) {
      if (Error Problem = analyse(Request, State, Open, Reply))
        Reply.Problem = llvm::toString(std::move(Problem));
    } else if (ScannedFile(Request.File, Open.at(Request.File))
                   .traits()
                   .MentionsGpu) {
      // Editors start the server for all C++ files, even where there is no
      // toolkit, so only files with GPU code show the problem.
      Reply.Problem = "this file was not analysed: " + State.Problem;
    }
    Reply.IsDropped = Server.hasMessage();
    return Reply;
  }

private:
  Error prepare(const BackendRequest &Request, FileState &State) {
    RunOptions &Options = State.Options;
    Options = Defaults;
    if (Error Problem = rootFor(Request, Defaults).moveInto(Options.Root))
      return Problem;
    Options.Paths = {Request.File};
    Options.SearchFolder = Request.Workspace;
    Options.WillFix = true;
    if (Options.UseShortcuts)
      Options.Provider = [this, &State](const Job &UnitJob,
                                        const Overlay &Open) {
        return Units.resultOf(UnitJob, Open, State.Eng->scheduler().limits());
      };
    stampSettings(State);
    if (Error Problem = Engine::create(Options).moveInto(State.Eng))
      return Problem;
    return State.Known.emplace(*State.Eng, Options).load("");
  }

  /// Stamps the settings before they are read, so that no change is missed in
  /// between, and so that a faulty file is watched too.
  static void stampSettings(FileState &State) {
    const RunOptions &Options = State.Options;
    for (StringRef Folder = Options.Paths.front();
         !(Folder = llvm::sys::path::parent_path(Folder)).empty();) {
      State.SettingStamps.push_back(
          FileStamp::of((Folder + "/" + ConfigFileName).str()));
      if (isWithin(Folder, Options.Root))
        State.SettingStamps.push_back(FileStamp::of(Folder));
    }
    ConfigTree Config(Options.Overrides, Options.Root);
    llvm::Expected<const EffectiveConfig &> RootConfig =
        Config.ofFolder(Options.Root);
    if (!RootConfig)
      return llvm::consumeError(RootConfig.takeError());
    State.SettingStamps.push_back(FileStamp::of(RootConfig->Values.Database));
    State.SettingStamps.push_back(FileStamp::of(RootConfig->Values.Baseline));
  }

  static Error analyse(const BackendRequest &Request, FileState &State,
                       const Overlay &Open, BackendReply &Reply) {
    llvm::Expected<RunResult> Run = State.Eng->run(Open);
    if (!Run)
      return Run.takeError();
    if (Error Problem = State.Known->removeFrom(*Run))
      return Problem;
    llvm::erase_if(Run->Findings, [&](const Finding &Found) {
      return Found.Where.File != Request.File;
    });
    if (Request.WantsFix)
      return fixDocument(*State.Eng, *Run, Open, Request, Reply);

    std::set<StringRef> Sources;
    for (const AnalysedUnit &Unit : Run->Units) {
      Reply.ParseErrors += Unit.IsRequested ? Unit.Result.Coverage.Errors : 0;
      for (const InputFile &Input : Unit.Result.Inputs)
        if (!Input.IsSystem && !Open.contains(Input.Path))
          Sources.insert(Input.Path);
    }
    for (const FailedUnit &Failed : Run->Failures) {
      Sources.insert(Failed.File);
      if (Reply.Problem.empty() || Failed.File == Request.File)
        Reply.Problem = llvm::sys::path::filename(Failed.File).str() +
                        " was not analysed: " + Failed.Reason;
    }
    for (StringRef Path : Sources)
      Reply.Dependencies.push_back(FileStamp::of(Path));
    Reply.Findings = std::move(Run->Findings);
    return Error::success();
  }

  const Subprocess &Server;
  const RunOptions &Defaults;
  OpenUnits Units;
  std::map<std::string, FileState> States;
};

} // namespace

void runBackend(const Subprocess &Server, const RunOptions &Defaults) {
  Backend Instance(Server, Defaults);
  while (std::optional<BackendRequest> Request =
             decode<BackendRequest>(Server.receiveRequest().value_or("")))
    Server.send(encode(Instance.handle(*Request)));
  _exit(0);
}

} // namespace cutidy::lsp
