#include "tool/frontend/GccVersion.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {
namespace {

class GccVersionSwitch : public PPCallbacks {
public:
  GccVersionSwitch(Preprocessor &PP, unsigned Major) : PP(PP), Major(Major) {}

  void FileChanged(SourceLocation Loc, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    constexpr unsigned ClangsClaim = 4;
    IdentifierInfo *Name = PP.getIdentifierInfo("__GNUC__");
    unsigned Wanted = SrcMgr::isSystem(Kind) ? ClangsClaim : Major;
    if (!Name->hasMacroDefinition() || std::exchange(Current, Wanted) == Wanted)
      return;
    Token Number;
    Number.startToken();
    Number.setKind(tok::numeric_constant);
    PP.CreateString(llvm::utostr(Wanted), Number);
    MacroInfo *Macro =
        PP.AllocateMacroInfo(PP.getMacroInfo(Name)->getDefinitionLoc());
    Macro->setTokens(Number, PP.getPreprocessorAllocator());
    PP.appendDefMacroDirective(Name, Macro, Loc);
  }

private:
  Preprocessor &PP;
  unsigned Major;
  unsigned Current = 0;
};

} // namespace

void imitateGccVersion(Preprocessor &PP, unsigned Major) {
  PP.addPPCallbacks(std::make_unique<GccVersionSwitch>(PP, Major));
}

} // namespace cutidy
