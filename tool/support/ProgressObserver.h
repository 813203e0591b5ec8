#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <functional>

namespace cutidy {

/// Hears of work as it is done. Each member is optional.
struct ProgressObserver {
  /// \p Done of \p Total units are finished, of which \p File is the latest. It
  /// is empty while headers are being precompiled.
  std::function<void(size_t Done, size_t Total, llvm::StringRef File)> Progress;
  /// A line for --verbose.
  std::function<void(const llvm::Twine &Line)> Trace;

  void progress(size_t Done, size_t Total, llvm::StringRef File) const {
    if (Progress)
      Progress(Done, Total, File);
  }
  void trace(const llvm::Twine &Line) const {
    if (Trace)
      Trace(Line);
  }
};

} // namespace cutidy
