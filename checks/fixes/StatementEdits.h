// Builds the edits that wrap an expression or add a statement. They follow the
// file's own indentation, brace style and line ends.
#pragma once

#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "checks/fixes/EditSite.h"
#include "checks/model/Fix.h"

namespace cutidy {

/// The functions below return an empty list if the edit would not be safe.
using Edits = std::vector<Edit>;

/// The text of a check, which is `Before operand After` without a `;`.
struct CheckText {
  std::string Before;
  std::string After;
  StatementShape Form = StatementShape::Expression;

  /// Whether it ends in a block, which no `;` should follow.
  bool endsStatement() const { return llvm::StringRef(After).ends_with("}"); }

  std::string statement(llvm::StringRef Operand = "") const {
    return Before + Operand.str() + After + (endsStatement() ? "" : ";");
  }
};

/// Wraps the call at \p At in \p Check, with braces if it needs them.
Edits wrap(const EditSite &At, const CheckText &Check);

/// Returns \p Change, plus braces if the statement needs them once it has the
/// shape \p Form. A macro that is a bare `if`, for example, would capture a
/// following `else`.
Edits withBraces(const EditSite &At, StatementShape Form, Edits Change);

/// Replaces what the expression at \p At has around \p Operand with \p Check.
Edits replaceAround(const EditSite &At, Span Operand, const CheckText &Check);

/// Puts \p Statement before the code at \p Offset, on a line of its own if that
/// code has one. Otherwise a comment at its end is left out.
Edit statementBefore(unsigned Offset, llvm::StringRef Statement,
                     const SourceText &File);

/// Adds \p Statement before the unbraced body of a branch, or at the start of a
/// block.
Edits insertBefore(const EditSite &At, llvm::StringRef Statement);
Edits insertAtStartOfBlock(const EditSite &At, llvm::StringRef Statement);

/// Makes the statement at \p At, which is in a block, depend on \p Condition.
/// \p Step is one level of indentation.
Edits putUnderIf(const EditSite &At, llvm::StringRef Condition,
                 llvm::StringRef Step);

/// Adds \p Statement, which includes its `;`, after the statement at \p At.
Edits insertAfter(const EditSite &At, llvm::StringRef Statement);

} // namespace cutidy
