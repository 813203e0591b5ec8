// Gets the results of many units, each in a worker of its own.
#pragma once

#include "tool/engine/Analyse.h"
#include "tool/engine/Workers.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <string>
#include <vector>

namespace cutidy {

struct Job {
  const Unit *Input = nullptr;
  const Settings *Options = nullptr;
};

struct JobResult {
  UnitResult Result;
  /// Why there is no result; empty if there is one.
  std::string Failure;
  bool IsFromCache = false;
};

/// Hears of work as it is done. Each member is optional.
struct Observer {
  /// \p Done of \p Total units are finished, of which \p File is the latest.
  std::function<void(size_t Done, size_t Total, llvm::StringRef File)> Progress;
  /// A line for --verbose.
  std::function<void(const llvm::Twine &Line)> Trace;
};

struct AnalyserOptions {
  WorkerLimits Limits;
  Observer Watch;
};

class Analyser {
public:
  explicit Analyser(AnalyserOptions Options) : Options(std::move(Options)) {}

  /// One result for each job, in the same order.
  std::vector<JobResult> run(llvm::ArrayRef<Job> Jobs,
                             const Overlay &Unsaved = {});

private:
  AnalyserOptions Options;
};

} // namespace cutidy
