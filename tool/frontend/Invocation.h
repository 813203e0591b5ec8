#pragma once

#include "tool/project/TranslationUnit.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <memory>

namespace cutidy {

/// The frontend's options for analysing \p Input: those of its command, and
/// those that keep a parse going through errors.
llvm::Expected<std::shared_ptr<clang::CompilerInvocation>>
makeInvocation(const TranslationUnit &Input,
               const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files);

} // namespace cutidy
