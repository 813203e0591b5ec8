#include "tool/frontend/shortcuts/DeviceCodeScanner.h"
#include "checks/platform/Functions.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

DeviceCodeScanner::DeviceCodeScanner(const UnitContext &Unit) : Unit(Unit) {
  auto Add = [&](StringRef Type) {
    if (!Type.empty())
      Statuses.insert(
          Unit.PP.getIdentifierInfo(Type.substr(Type.rfind(':') + 1)));
  };
  for (const Library &Known : knownLibraries()) {
    Add(Known.Type);
    Add(Known.Tag);
  }
  llvm::for_each(Unit.Options.StatusTypes, Add);
}

void DeviceCodeScanner::read(const Token &Next) {
  if (Next.isAnnotation())
    return;
  // A constructor's initializers have braces too.
  if (Previous == tok::r_brace && Depth <= 0 &&
      !Next.isOneOf(tok::comma, tok::l_brace))
    IsInside = false;

  const IdentifierInfo *Name = Next.getIdentifierInfo();
  if (Name)
    Statement.push_back(Name);
  if (IsInside) {
    follow(Next);
  } else if (Name && Previous == tok::l_paren && Statement.size() > 1 &&
             Statement.end()[-2]->getTokenID() == tok::kw___attribute &&
             (Name->isStr("device") || Name->isStr("global"))) {
    IsInside = true;
    Depth = 2;
    InDeviceCode.insert_range(Statement);
  }
  if (Next.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
    endStatement();
  Previous = Next.getKind();
}

void DeviceCodeScanner::follow(const Token &Next) {
  if (Next.is(tok::identifier))
    InDeviceCode.insert(Next.getIdentifierInfo());
  HasLaunch |= Next.is(tok::lesslessless);
  Depth += Next.isOneOf(tok::l_paren, tok::l_brace) -
           Next.isOneOf(tok::r_paren, tok::r_brace);
  IsInside = Depth > 0 || Next.isNot(tok::semi);
}

void DeviceCodeScanner::endStatement() {
  auto IsForBothSides = [](const IdentifierInfo *Word) {
    return llvm::is_contained(
        {tok::kw_typedef, tok::kw_using, tok::kw_constexpr},
        Word->getTokenID());
  };
  if (llvm::any_of(Statement, IsForBothSides) &&
      llvm::any_of(Statement, [&](const IdentifierInfo *Word) {
        return Statuses.contains(Word) || isGpuApi(*Word);
      }))
    for (const IdentifierInfo *Word : Statement)
      if (Word->getTokenID() == tok::identifier)
        Statuses.insert(Word);
  Statement.clear();
}

bool DeviceCodeScanner::isGpuApi(const IdentifierInfo &Name) const {
  if (!looksLikeGpuName(Name.getName()))
    return false;
  auto Found = Unit.AST.getTranslationUnitDecl()->lookup(&Name);
  return llvm::any_of(Found, [&](const NamedDecl *Declared) {
    if (const FunctionDecl *Function = Declared->getAsFunction())
      return Unit.Statuses.libraryOf(Function->getReturnType()) != nullptr;
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Declared))
      return Unit.Statuses.libraryOf(Alias->getUnderlyingType()) != nullptr;
    const auto *Enumeration = dyn_cast<EnumDecl>(Declared->getDeclContext());
    return Enumeration &&
           Unit.Statuses.libraryOf(Unit.AST.getCanonicalTagType(Enumeration));
  });
}

/// A call to it would be reported as not analysed.
bool DeviceCodeScanner::isUndeclaredGpuApi(const IdentifierInfo &Name) const {
  return libraryByName(Name.getName()) &&
         Unit.AST.getTranslationUnitDecl()->lookup(&Name).empty();
}

StringRef DeviceCodeScanner::evidence() const {
  if (HasLaunch)
    return "<<<";
  SmallVector<TemplateLibrary> Named;
  for (const TemplateLibrary &Known : templateLibraries())
    if (InDeviceCode.contains(Unit.PP.getIdentifierInfo(Known.Namespace)))
      Named.push_back(Known);
  for (const IdentifierInfo *Name : InDeviceCode)
    if (Statuses.contains(Name) || isGpuApi(*Name) ||
        isUndeclaredGpuApi(*Name) ||
        llvm::any_of(Named, [&](const TemplateLibrary &Known) {
          return Known.hasAlgorithmsIn(Name->getName());
        }))
      return Name->getName();
  return "";
}

} // namespace cutidy
