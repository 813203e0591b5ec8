#include "tool/scan/Directives.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;
namespace scan = clang::dependency_directives_scan;

namespace cutidy {

/// \p Words follow the directive's name.
static std::optional<PlainDirective> simplify(scan::DirectiveKind Kind,
                                              std::vector<StringRef> Words) {
  StringRef First = Words.empty() ? "" : Words.front();
  switch (Kind) {
  case scan::pp_include:
  case scan::pp_include_next:
  case scan::pp_import:
    return PlainDirective{PlainDirective::Include, First};
  case scan::pp_define:
    return PlainDirective{
        PlainDirective::Define, First, {}, llvm::is_contained(Words, "##")};
  case scan::pp_undef:
    return PlainDirective{PlainDirective::Undefine, First};
  case scan::pp_if:
    return PlainDirective{PlainDirective::If, {}, std::move(Words)};
  case scan::pp_ifdef:
    return PlainDirective{PlainDirective::If, {}, {"defined", First}};
  case scan::pp_ifndef:
    return PlainDirective{PlainDirective::If, {}, {"!", "defined", First}};
  case scan::pp_elif:
    return PlainDirective{PlainDirective::Else, {}, std::move(Words)};
  case scan::pp_elifdef:
    return PlainDirective{PlainDirective::Else, {}, {"defined", First}};
  case scan::pp_elifndef:
    return PlainDirective{PlainDirective::Else, {}, {"!", "defined", First}};
  case scan::pp_else:
    return PlainDirective{PlainDirective::Else, {}, {"1"}};
  case scan::pp_endif:
    return PlainDirective{PlainDirective::End};
  default:
    return std::nullopt;
  }
}

std::optional<std::vector<PlainDirective>> directivesOf(StringRef Text) {
  llvm::SmallVector<scan::Token> Tokens;
  llvm::SmallVector<scan::Directive> Scanned;
  if (clang::scanSourceForDependencyDirectives(Text, Tokens, Scanned))
    return std::nullopt;
  std::vector<PlainDirective> Directives;
  for (const scan::Directive &Line : Scanned) {
    std::vector<StringRef> Words;
    for (const scan::Token &Word :
         Line.Tokens.drop_front(std::min<size_t>(2, Line.Tokens.size())))
      if (Word.isNot(clang::tok::eod))
        Words.push_back(Text.substr(Word.Offset, Word.Length));
    if (std::optional<PlainDirective> Kept =
            simplify(Line.Kind, std::move(Words)))
      Directives.push_back(std::move(*Kept));
  }
  return Directives;
}

namespace {

struct Evaluator {
  ArrayRef<StringRef> Rest;
  const llvm::DenseSet<StringRef> &Defined;

  bool take(StringRef Word) {
    bool IsNext = !Rest.empty() && Rest.front() == Word;
    Rest = Rest.drop_front(IsNext);
    return IsNext;
  }

  Truth disjunction() {
    Truth Value = conjunction();
    while (take("||"))
      Value = std::max(Value, conjunction());
    return Value;
  }

  Truth conjunction() {
    Truth Value = operand();
    while (take("&&"))
      Value = std::min(Value, operand());
    return Value;
  }

  Truth operand() {
    Truth Value = primary();
    // Anything that is compared or computed with.
    for (int Depth = 0; !Rest.empty(); Rest = Rest.drop_front()) {
      if (Depth == 0 && llvm::is_contained({"&&", "||", ")"}, Rest.front()))
        break;
      Depth += (Rest.front() == "(") - (Rest.front() == ")");
      Value = Truth::Unknown;
    }
    return Value;
  }

  Truth primary() {
    if (take("!")) {
      Truth Value = primary();
      return Value == Truth::Unknown ? Value : truth(Value == Truth::False);
    }
    if (take("(")) {
      Truth Value = disjunction();
      take(")");
      return Value;
    }
    if (take("defined")) {
      bool HasParentheses = take("(");
      bool IsDefined = !Rest.empty() && Defined.contains(Rest.consume_front());
      if (HasParentheses)
        take(")");
      return truth(IsDefined);
    }
    if (take("1"))
      return Truth::True;
    return take("0") ? Truth::False : Truth::Unknown;
  }

  static Truth truth(bool Value) { return Value ? Truth::True : Truth::False; }
};

} // namespace

Truth evaluate(ArrayRef<StringRef> Condition,
               const llvm::DenseSet<StringRef> &Defined) {
  // This bounds the recursion.
  constexpr size_t MaxTokens = 500;
  return Condition.size() > MaxTokens
             ? Truth::Unknown
             : Evaluator{Condition, Defined}.disjunction();
}

} // namespace cutidy
