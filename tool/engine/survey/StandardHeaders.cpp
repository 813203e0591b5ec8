#include "tool/engine/survey/StandardHeaders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cutidy {

// Those that every mode has and that no order of inclusion changes.
constexpr llvm::StringLiteral CNames =
    "assert ctype errno fenv float inttypes limits locale math setjmp "
    "signal stdarg stddef stdint stdio stdlib string time wchar wctype ";
constexpr llvm::StringLiteral CxxNames =
    "algorithm any array atomic bit bitset charconv chrono codecvt compare "
    "complex concepts condition_variable deque exception filesystem "
    "forward_list fstream functional future initializer_list iomanip ios "
    "iosfwd iostream istream iterator limits list locale map memory mutex "
    "new numeric optional ostream queue random ranges ratio regex set "
    "shared_mutex span sstream stack stdexcept streambuf string string_view "
    "system_error thread tuple type_traits typeindex typeinfo unordered_map "
    "unordered_set utility valarray variant vector ";

static bool isAmong(llvm::StringRef Name, llvm::StringRef Names) {
  return llvm::is_contained(llvm::split(Names.rtrim(), ' '), Name);
}

bool isCHeader(llvm::StringRef Name) {
  return (Name.consume_back(".h") || Name.consume_front("c")) &&
         isAmong(Name, CNames);
}

bool isCxxHeader(llvm::StringRef Name) { return isAmong(Name, CxxNames); }

} // namespace cutidy
