#include "checks/analysis/errorchecks/CheckForm.h"
#include "checks/source/RawTokens.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cutidy {

CheckForm CheckForm::ofName(StringRef Name, bool IsForLaunch,
                            MessagePlace Message) {
  CheckForm Form{Name.str(), Name.str() + "(", ")"};
  if (Message == MessagePlace::First)
    Form.Before += MessageLiteral.str() + ", ";
  else if (Message == MessagePlace::Last)
    Form.After.insert(0, (IsForLaunch ? "" : ", ") + MessageLiteral.str());
  return Form;
}

std::string CheckForm::key(StringRef Operand) const {
  std::string Key = Before + Operand.str() + After;
  llvm::erase_if(Key, llvm::isSpace);
  return Key;
}

static void appendTokens(const std::string &Text, std::vector<StringRef> &To) {
  RawTokens Tokens(Text);
  while (std::optional<RawToken> Token = Tokens.next())
    To.push_back(Token->Text == CheckForm::MessageLiteral
                     ? StringRef(MessageToken)
                     : Token->Text);
}

std::vector<StringRef> CheckForm::tokens(TokenSpellings Status) const {
  std::vector<StringRef> Code;
  // The project's use of an `if` shows what its condition means.
  if (Exit.empty())
    appendTokens(Before, Code);
  else
    Code = {"if", "("};
  llvm::append_range(Code, Status);
  if (!Exit.empty())
    Code.emplace_back(")");
  appendTokens(Exit.empty() ? After : Exit, Code);
  Code.emplace_back(";");
  return Code;
}

} // namespace cutidy
