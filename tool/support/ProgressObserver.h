// Callbacks through which a host displays the progress of a run.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <functional>

namespace cutidy {

/// Either callback may be empty, so call them through progress() and trace().
struct ProgressObserver {
  /// Reports that \p Done of \p Total units are finished, of which \p File is
  /// the latest. \p File is empty while headers are being precompiled.
  std::function<void(size_t Done, size_t Total, llvm::StringRef File)> Progress;
  /// Receives a line of output for --verbose.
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
