// The way in which a check is written: the text around the status.
#pragma once

#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "checks/model/Fix.h"
#include <string>

namespace cutidy {

/// Which argument of a check is a message.
enum class MessagePlace : uint8_t { None, Last, First };

/// For `CHECK(call, Failed);`, Before is `CHECK(` and After is `, Failed)`. A
/// check that reads the last error itself has nothing between the two.
struct CheckForm {
  /// The outermost macro or function, or PlainIf if there is none.
  std::string Name;
  std::string Before;
  /// It lacks a final `;`. Its lines end in "\n" and are indented relative to
  /// the first.
  std::string After;
  /// For `if (!ok(call)) return false;`, this is `return false`.
  std::string Exit;

  /// This takes the place of the message, in Before or in After.
  static constexpr llvm::StringLiteral MessageLiteral = "\"@\"";

  /// Returns the form `Name(status)`, or `Name()` for a launch, with or without
  /// a message.
  static CheckForm ofName(llvm::StringRef Name, bool IsForLaunch,
                          MessagePlace Message = MessagePlace::None);

  MessagePlace messagePlace() const {
    return llvm::StringRef(Before).contains(MessageLiteral)
               ? MessagePlace::First
           : llvm::StringRef(After).contains(MessageLiteral)
               ? MessagePlace::Last
               : MessagePlace::None;
  }
  bool hasMessage() const { return messagePlace() != MessagePlace::None; }

  /// Returns the text around \p Operand without white space, for comparisons.
  std::string key(llvm::StringRef Operand = "@") const;

  /// Returns a statement with \p Status in the form, for the interpreter. The
  /// result refers to this object.
  std::vector<llvm::StringRef> tokens(TokenSpellings Status) const;
};

} // namespace cutidy
