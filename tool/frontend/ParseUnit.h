#pragma once

#include "checks/model/AnalysisOptions.h"
#include "checks/model/UnitResult.h"
#include "tool/frontend/SourceFileSystem.h"
#include "tool/frontend/recovery/TolerantParse.h"
#include "tool/project/TranslationUnit.h"
#include "clang/AST/ASTConsumer.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// Takes part in a parse. Its members are called once each, in this order.
class ParseHooks {
public:
  virtual ~ParseHooks() = default;

  /// What Clang reads through.
  virtual llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  wrap(llvm::IntrusiveRefCntPtr<SourceFileSystem> Files) {
    return Files;
  }
  virtual void configure(clang::CompilerInvocation & /*Invocation*/) {}
  /// The preprocessor exists and has not started. The consumer, if any, hears
  /// of the unit's end before the checks run.
  virtual std::unique_ptr<clang::ASTConsumer>
  join(clang::CompilerInstance & /*Compiler*/, TolerantParse & /*Parse*/) {
    return nullptr;
  }
};

/// Parses one unit in this process and runs the checks on it. Parse errors are
/// part of the result; an error means that nothing could be read.
llvm::Expected<UnitResult> parseUnit(const TranslationUnit &Input,
                                     const AnalysisOptions &Options,
                                     const Overlay &Unsaved = {},
                                     ParseHooks *Hooks = nullptr);

} // namespace cutidy
