// Tells whether the source declares a function `__host__` or `__device__`.
#pragma once

#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"

namespace cutidy {

/// Whether \p Function has the attribute \p SpaceAttr in the source. Implicit
/// attributes do not count, because the parse adds them to functions that were
/// not written with them.
template <typename SpaceAttr>
bool hasExplicitAttr(const clang::FunctionDecl &Function) {
  return llvm::any_of(
      Function.specific_attrs<SpaceAttr>(),
      [](const SpaceAttr *Attribute) { return !Attribute->isImplicit(); });
}

inline bool runsOnlyOnDevice(const clang::FunctionDecl &Function) {
  return Function.hasAttr<clang::CUDAGlobalAttr>() ||
         (hasExplicitAttr<clang::CUDADeviceAttr>(Function) &&
          !hasExplicitAttr<clang::CUDAHostAttr>(Function));
}

} // namespace cutidy
