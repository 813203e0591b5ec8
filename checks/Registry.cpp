#include "checks/Registry.h"
#include "checks/Checks.h"
#include "checks/model/EmbeddedFile.h"

namespace cutidy {

llvm::ArrayRef<EmbeddedFile> embeddedCheckPages();

template <typename Check>
static std::unique_ptr<TidyCheck>
create(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context) {
  return std::make_unique<Check>(Name, Context);
}

llvm::ArrayRef<CheckInfo> allChecks() {
  constexpr bool On = true, Off = false;
  static const CheckInfo Table[] = {
      {"cuda-unchecked-call", On, "a call whose status is discarded",
       create<UncheckedCallCheck>},
      {"cuda-unread-status", On, "a stored status that can go unread",
       create<UnreadStatusCheck>},
      {"cuda-unchecked-launch", On, "a kernel launch whose error can be lost",
       create<UncheckedLaunchCheck>},
      {"cuda-check-in-assert", On, "a call or check that NDEBUG removes",
       create<CheckInAssertCheck>},
      {"cuda-status-mismatch", On, "a status treated as another library's",
       create<StatusMismatchCheck>},
      {"cuda-double-evaluation", On, "a call that a macro makes twice",
       create<DoubleEvaluationCheck>},
      {"cuda-cleared-error", On, "a last error that is fetched once it is gone",
       create<ClearedErrorCheck>},
      {"cuda-unchecked-legacy-cublas", On,
       "a legacy cuBLAS call with no cublasGetError",
       create<UncheckedLegacyCublasCheck>},
      {"cuda-not-analysed", On, "a launch or call that a compiler error hides",
       create<NotAnalysedCheck>},
      {"cuda-stale-error", Off,
       "a tolerated failure that a launch is blamed for",
       create<StaleErrorCheck>},
      {"cuda-late-launch-check", Off,
       "a launch that is checked after other GPU work",
       create<LateLaunchCheck>},
  };
  return Table;
}

const CheckInfo *findCheck(llvm::StringRef Name) {
  for (const CheckInfo &Check : allChecks())
    if (Check.Name == Name)
      return &Check;
  return nullptr;
}

llvm::StringRef CheckInfo::page() const {
  for (const EmbeddedFile &Page : embeddedCheckPages())
    if (Page.Name == (Name + ".md").str())
      return Page.Text;
  return Summary;
}

} // namespace cutidy
