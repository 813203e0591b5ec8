// Parses one translation unit and runs the checks on it. Callers that need to
// change the parse, for example to use a precompiled header, pass ParseHooks.
#pragma once

#include "checks/model/AnalysisOptions.h"
#include "checks/model/UnitResult.h"
#include "tool/frontend/SourceFileSystem.h"
#include "tool/frontend/recovery/TolerantParse.h"
#include "tool/project/TranslationUnit.h"
#include "clang/AST/ASTConsumer.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// Customizes a parse. Its members are called once each, in this order.
class ParseHooks {
public:
  virtual ~ParseHooks() = default;

  /// Returns the file system that Clang is to use.
  virtual llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  wrapFileSystem(llvm::IntrusiveRefCntPtr<SourceFileSystem> Files) {
    return Files;
  }
  virtual void configure(clang::CompilerInvocation & /*Invocation*/) {}
  /// Called once the preprocessor exists, before it starts. The returned
  /// consumer, if any, gets HandleTranslationUnit before the checks run.
  virtual std::unique_ptr<clang::ASTConsumer>
  createConsumer(clang::CompilerInstance & /*Compiler*/,
                 TolerantParse & /*Parse*/) {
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
