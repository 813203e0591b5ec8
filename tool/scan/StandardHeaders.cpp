#include "tool/scan/StandardHeaders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace cutidy {

// Only headers that exist in every language mode, and that can be included in
// any order, are listed.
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

static llvm::StringSet<> wordsOf(llvm::StringRef Text) {
  return {llvm::from_range, llvm::split(Text.rtrim(), ' ')};
}

bool isCHeader(llvm::StringRef Name) {
  static const llvm::StringSet<> Names = wordsOf(CNames);
  return (Name.consume_back(".h") || Name.consume_front("c")) &&
         Names.contains(Name);
}

bool isCxxHeader(llvm::StringRef Name) {
  static const llvm::StringSet<> Names = wordsOf(CxxNames);
  return Names.contains(Name);
}

} // namespace cutidy
