// The one scanner of preprocessor directives.
//
// It reads a file as it is written, with every #if branch and without expanding
// a macro. Whatever needs to know what a file includes, or under which
// conditions a line is compiled, gets that from a DirectiveTable.
#pragma once

#include "checks/source/IfCondition.h"
#include "checks/source/RawTokens.h"
#include "checks/source/Span.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>
#include <vector>

namespace cutidy {

/// A directive's span includes its trailing comments, but not the line end.
struct Directive : Span {
  enum KindType : uint8_t { Include, Define, Undefine, If, Else, EndIf, Other };
  /// If covers #ifdef too, and Else covers #elif.
  KindType Kind = Other;
  /// As it is written: "ifdef", "pragma".
  llvm::StringRef Name;
  /// The tokens after the name, without comments. An #include has one, the
  /// header with its quotes or brackets, or none if a macro gives the header. A
  /// #define has only the macro's name.
  llvm::SmallVector<llvm::StringRef, 1> Operands;
  /// For a #define whose whole body is one token, this is that token.
  llvm::StringRef Value;
  /// How many tokens of code come before it.
  unsigned CodeBefore = 0;

  // These three are indices in the table.
  /// The directive that opens the innermost branch around the following lines.
  std::optional<unsigned> Branch;
  /// For If and Else: the directive that opens the branch around the whole #if.
  std::optional<unsigned> Outer;
  /// For Else: the directive that opens the previous branch of the same #if.
  std::optional<unsigned> Previous;

  llvm::StringRef firstOperand() const {
    return Operands.empty() ? "" : Operands.front();
  }
  /// Returns the word after `#pragma omp`, or "" for any other directive.
  llvm::StringRef openMpName() const {
    return Name == "pragma" && Operands.size() > 1 && Operands[0] == "omp"
               ? Operands[1]
               : "";
  }
  /// Whether it is an OpenMP pragma that applies to the next statement.
  bool governsStatement() const {
    return !llvm::is_contained({"", "barrier", "taskwait", "flush"},
                               openMpName());
  }
  bool isPragmaOnce() const {
    return Name == "pragma" && firstOperand() == "once";
  }
  /// Returns the condition of an If or an Else.
  IfCondition condition() const { return {Name, Operands}; }
};

class DirectiveTable {
public:
  /// Receives the tokens of one logical line, comments included, and the
  /// directive if the line is one.
  using LineVisitor =
      llvm::function_ref<void(llvm::ArrayRef<RawToken>, const Directive *)>;

  DirectiveTable() = default;
  /// \p Text must be followed by a null byte, and must outlive the table.
  /// \p Visit lets the caller read the code in the same pass.
  explicit DirectiveTable(llvm::StringRef Text, LineVisitor Visit = {});

  llvm::ArrayRef<Directive> all() const { return Directives; }
  llvm::ArrayRef<Directive> in(Span Bytes) const {
    return beginningIn(Directives, Bytes);
  }

  /// Returns the index of the directive that opens the innermost branch around
  /// \p Offset.
  std::optional<unsigned> branchAt(unsigned Offset) const;

  /// Returns what has to hold for \p Offset to be compiled, innermost first.
  llvm::SmallVector<IfCondition, 2> conditionsAt(unsigned Offset) const;

  /// Whether \p Offset is under an #if other than the file's include guard.
  bool isConditional(unsigned Offset) const;
  /// Whether the file has an include guard or `#pragma once`.
  bool isReadOnce() const;
  /// Returns the #ifndef of the file's include guard, or null.
  const Directive *includeGuard() const {
    return IncludeGuard ? &Directives[*IncludeGuard] : nullptr;
  }

private:
  void add(Directive Line);
  std::optional<unsigned> findIncludeGuard(unsigned CodeTokens) const;

  std::vector<Directive> Directives;
  std::optional<unsigned> IncludeGuard;
};

} // namespace cutidy
