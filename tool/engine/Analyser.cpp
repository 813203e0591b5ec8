#include "tool/engine/Analyser.h"
#include "tool/engine/Codec.h"
#include "llvm/ADT/StringExtras.h"

namespace cutidy {

std::vector<JobResult> Analyser::run(llvm::ArrayRef<Job> Jobs,
                                     const Overlay &Unsaved) {
  std::vector<JobResult> Results(Jobs.size());
  size_t Finished = 0;
  runInWorkers(
      Jobs.size(), Options.Limits,
      [&](size_t Index) -> llvm::Expected<std::string> {
        llvm::Expected<UnitResult> Result =
            analyse(*Jobs[Index].Input, *Jobs[Index].Options, Unsaved);
        if (!Result)
          return Result.takeError();
        return encode(*Result);
      },
      [&](size_t Index, llvm::Expected<std::string> Bytes) {
        const Unit &Input = *Jobs[Index].Input;
        if (!Bytes)
          Results[Index].Failure = llvm::toString(Bytes.takeError());
        else if (auto Result = decode<UnitResult>(*Bytes))
          Results[Index].Result = std::move(*Result);
        else
          Results[Index].Failure = "its worker's answer was cut short";
        if (Options.Watch.Trace)
          Options.Watch.Trace("parsed " + Input.File + ": " +
                              llvm::join(Input.Arguments, " "));
        if (Options.Watch.Progress)
          Options.Watch.Progress(++Finished, Jobs.size(), Input.File);
      });
  return Results;
}

} // namespace cutidy
