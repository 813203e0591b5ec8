// What particular toolkit functions do. It comes from this table and never from
// their bodies.
#pragma once

#include "clang/AST/Decl.h"

namespace cutidy {

enum class Role {
  Ordinary,
  /// cudaGetLastError.
  TakesLastError,
  /// cudaPeekAtLastError.
  PeeksLastError,
  /// A CUB algorithm, which takes the last error and returns it.
  CubAlgorithm,
  /// cublasGetError.
  TakesLegacyError,
  /// A function of cublas.h that reports only through cublasGetError.
  LegacyCublas,
  /// Turns a status into text: cudaGetErrorString, cuGetErrorName.
  Describes,
  /// Waits for the device, and so looks like a launch check.
  Synchronizes,
  /// Asks whether work is done; "not ready" leaves no last error.
  Polls,
  /// Fails in programs that are correct: cudaDeviceEnablePeerAccess.
  FailsRoutinely,
  /// nvrtcCompileProgram, whose log is still needed after a failure.
  LeavesLog,
  /// Never returns, although it is not declared so: MPI_Abort.
  Stops,
};

/// Null, a call through a pointer, is Ordinary.
Role roleOf(const clang::FunctionDecl *Function);

/// The outermost namespace around \p Declared; empty if there is none.
llvm::StringRef outermostNamespaceOf(const clang::Decl &Declared);

} // namespace cutidy
