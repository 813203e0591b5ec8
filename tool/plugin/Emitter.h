// Reports findings as clang-tidy diagnostics, with their notes and fix-its.
#pragma once

#include "checks/model/Finding.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/ArrayRef.h"

namespace cutidy::plugin {

/// \p Findings must be sorted by location. \p RuntimeInclude is empty if the
/// user has not said how the runtime header is included.
void emit(llvm::ArrayRef<Finding> Findings, llvm::StringRef RuntimeInclude,
          clang::Preprocessor &PP, clang::tidy::ClangTidyContext &Context);

} // namespace cutidy::plugin
