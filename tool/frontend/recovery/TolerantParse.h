// Keeps a parse going through missing headers and errors. It fills a
// ParseRecord with the errors, and with the launches and calls among the
// tokens, so that code which is missing from the AST can be reported.
#pragma once

#include "checks/analysis/ParseRecord.h"
#include "tool/frontend/recovery/StandIns.h"
#include "tool/project/command/CompileCommand.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Frontend/CompilerInstance.h"
#include <functional>

namespace cutidy {

/// This is the compiler's diagnostic consumer, and must outlive the compiler.
class TolerantParse : public clang::DiagnosticConsumer {
public:
  explicit TolerantParse(const CompileCommand &Command)
      : Command(Command), Record{.LacksAHeader = Command.Installed.IsBuiltin} {}

  /// Call once the preprocessor exists, before it starts.
  void watchPreprocessor(clang::CompilerInstance &Compiler);
  /// Call once Sema exists, before it starts.
  void watchSema(clang::Sema &Actions);
  /// Call when the parser is done, before the record is read.
  void readToEnd();

  /// Calls \p Listener with each token that the parser gets, macros expanded.
  /// Use this instead of Preprocessor::setTokenWatcher, which holds only one
  /// watcher.
  void addTokenListener(std::function<void(const clang::Token &)> Listener) {
    Listeners.push_back(std::move(Listener));
  }

  const CompileCommand &command() const { return Command; }
  const ParseRecord &record() const { return Record; }
  const Platform &platform() const { return cutidy::platform(Command.Gpu); }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  bool isInDeviceCode() const;

  const CompileCommand &Command;
  ParseRecord Record;
  StandIns Frameworks;
  std::vector<std::function<void(const clang::Token &)>> Listeners;
  clang::Preprocessor *PP = nullptr;
  const clang::Sema *Actions = nullptr;
  bool HasSiteInDeviceCode = false;
  bool HasReachedTheEnd = false;
  /// Whether the notes that come now belong to the last error of the record.
  bool IsInRecordedError = false;
};

} // namespace cutidy
