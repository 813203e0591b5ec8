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
#include <set>
#include <unistd.h>

using llvm::Error;
using llvm::StringRef;

namespace cutidy::lsp {
namespace {

/// One open file, as `cutidy FILE` would see it.
struct Subject {
  RunOptions Single;
  std::unique_ptr<Engine> Project;
  std::optional<KnownFindings> Known;
  /// Why there is no project.
  std::string Problem;
  /// The configuration files, baseline and database, there or not.
  std::vector<FileStamp> Settings;
};

/// With nothing to mark the project's root, the editor's folder is the root.
llvm::Expected<std::string> rootFor(const BackendRequest &Asked,
                                    const RunOptions &Defaults) {
  llvm::Expected<std::string> Root =
      findRoot({.Paths = {Asked.File}, .Root = Defaults.Root});
  if (!Root || !Defaults.Root.empty() || Asked.Workspace.empty() ||
      llvm::sys::fs::exists(*Root + "/" + ConfigFileName) ||
      llvm::sys::fs::exists(*Root + "/.git"))
    return Root;
  return Asked.Workspace;
}

class Backend {
public:
  Backend(const Subprocess &Server, const RunOptions &Defaults)
      : Server(Server), Defaults(Defaults), Units(Server) {}

  BackendReply answer(const BackendRequest &Asked) {
    Overlay Open;
    for (const OpenFile &File : Asked.Open)
      Open[File.Path] = File.Text;
    Units.tidy(Open, Asked.DiskChanged);
    std::erase_if(Subjects, [&](const auto &Entry) {
      return !Open.contains(Entry.first) ||
             (Asked.DiskChanged && Entry.first == Asked.File);
    });

    BackendReply Answer{.Read = {FileStamp::of(Asked.File)}};
    // Its folder and its name may yet change.
    if (!llvm::sys::fs::exists(Asked.File))
      return Answer;
    auto [Entry, IsNew] = Subjects.try_emplace(Asked.File);
    Subject &Own = Entry->second;
    if (IsNew)
      if (Error Problem = prepare(Asked, Own))
        Own.Problem = llvm::toString(std::move(Problem));
    llvm::append_range(Answer.Read, Own.Settings);

    if (Own.Problem.empty()) {
      if (Error Problem = examine(Asked, Own, Open, Answer))
        Answer.Problem = llvm::toString(std::move(Problem));
    } else if (ScannedFile(Asked.File, Open.at(Asked.File))
                   .traits()
                   .MentionsGpu) {
      // Editors start the server for all C++, also where there is no toolkit.
      Answer.Problem = "this file was not analysed: " + Own.Problem;
    }
    Answer.IsDropped = Server.hasMessage();
    return Answer;
  }

private:
  Error prepare(const BackendRequest &Asked, Subject &Own) {
    RunOptions &Single = Own.Single;
    Single = Defaults;
    if (Error Problem = rootFor(Asked, Defaults).moveInto(Single.Root))
      return Problem;
    Single.Paths = {Asked.File};
    Single.SearchFolder = Asked.Workspace;
    Single.WillFix = true;
    if (Single.UseShortcuts)
      Single.Provide = [this, &Own](const Job &Work, const Overlay &Open) {
        return Units.resultOf(Work, Open, Own.Project->scheduler().limits());
      };
    stampSettings(Own);
    if (Error Problem = Engine::create(Single).moveInto(Own.Project))
      return Problem;
    return Own.Known.emplace(*Own.Project, Single).load("");
  }

  /// Before they are read, so that no change falls in between and a faulty one
  /// is watched too.
  static void stampSettings(Subject &Own) {
    const RunOptions &Single = Own.Single;
    for (StringRef Folder = Single.Paths.front();
         !(Folder = llvm::sys::path::parent_path(Folder)).empty();) {
      Own.Settings.push_back(
          FileStamp::of((Folder + "/" + ConfigFileName).str()));
      if (isWithin(Folder, Single.Root))
        Own.Settings.push_back(FileStamp::of(Folder));
    }
    ConfigTree Config(Single.Overrides, Single.Root);
    llvm::Expected<const EffectiveConfig &> AtRoot =
        Config.ofFolder(Single.Root);
    if (!AtRoot)
      return llvm::consumeError(AtRoot.takeError());
    Own.Settings.push_back(FileStamp::of(AtRoot->Values.Database));
    Own.Settings.push_back(FileStamp::of(AtRoot->Values.Baseline));
  }

  static Error examine(const BackendRequest &Asked, Subject &Own,
                       const Overlay &Open, BackendReply &Answer) {
    llvm::Expected<RunResult> Run = Own.Project->run(Open);
    if (!Run)
      return Run.takeError();
    if (Error Problem = Own.Known->removeFrom(*Run))
      return Problem;
    llvm::erase_if(Run->Findings, [&](const Finding &Found) {
      return Found.Where.File != Asked.File;
    });
    if (Asked.WantsFix)
      return fixDocument(*Own.Project, *Run, Open, Asked, Answer);

    std::set<StringRef> Sources;
    for (const AnalysedUnit &Done : Run->Units) {
      Answer.ParseErrors += Done.IsRequested ? Done.Result.Coverage.Errors : 0;
      for (const InputFile &Input : Done.Result.Inputs)
        if (!Input.IsSystem && !Open.contains(Input.Path))
          Sources.insert(Input.Path);
    }
    for (const FailedUnit &Failed : Run->Failures) {
      Sources.insert(Failed.File);
      if (Answer.Problem.empty() || Failed.File == Asked.File)
        Answer.Problem = llvm::sys::path::filename(Failed.File).str() +
                         " was not analysed: " + Failed.Reason;
    }
    for (StringRef Path : Sources)
      Answer.Read.push_back(FileStamp::of(Path));
    Answer.Findings = std::move(Run->Findings);
    return Error::success();
  }

  const Subprocess &Server;
  const RunOptions &Defaults;
  OpenUnits Units;
  std::map<std::string, Subject> Subjects;
};

} // namespace

void runBackend(const Subprocess &Server, const RunOptions &Defaults) {
  Backend Own(Server, Defaults);
  while (std::optional<BackendRequest> Asked =
             decode<BackendRequest>(Server.receiveRequest().value_or("")))
    Server.send(encode(Own.answer(*Asked)));
  _exit(0);
}

} // namespace cutidy::lsp
