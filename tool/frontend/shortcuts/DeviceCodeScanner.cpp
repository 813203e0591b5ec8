#include "tool/frontend/shortcuts/DeviceCodeScanner.h"
#include "checks/platform/Functions.h"
#include "checks/source/RawTokens.h"

using namespace clang;

namespace cutidy {

DeviceCodeScanner::DeviceCodeScanner(const UnitContext &Unit) : Unit(Unit) {
  auto Add = [&](StringRef Type) {
    if (!Type.empty())
      Statuses.insert(Unit.PP.getIdentifierInfo(unqualified(Type)));
  };
  for (const Library &Info : knownLibraries()) {
    Add(Info.Type);
    Add(Info.Tag);
  }
  llvm::for_each(Unit.Options.StatusTypes, Add);
}

void DeviceCodeScanner::read(const Token &Tok) {
  if (Tok.isAnnotation())
    return;
  // A closing brace ends the function, unless it belongs to a constructor's
  // initializer, as in `S() : A{0}, B{1} {}`.
  if (Previous == tok::r_brace && Depth <= 0 &&
      !Tok.isOneOf(tok::comma, tok::l_brace))
    IsInDeviceCode = false;

  const IdentifierInfo *Name = Tok.getIdentifierInfo();
  if (Name)
    Statement.push_back(Name);
  if (IsInDeviceCode) {
    readDeviceToken(Tok);
  } else if (Name && Previous == tok::l_paren && Statement.size() > 1 &&
             Statement.end()[-2]->getTokenID() == tok::kw___attribute &&
             (Name->isStr("device") || Name->isStr("global"))) {
    IsInDeviceCode = true;
    // The keyword has expanded to `__attribute__((device))`, so two parentheses
    // are open.
    Depth = 2;
    DeviceCodeNames.insert_range(Statement);
  }
  if (Tok.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
    endStatement();
  Previous = Tok.getKind();
}

void DeviceCodeScanner::readDeviceToken(const Token &Tok) {
  if (Tok.is(tok::identifier))
    DeviceCodeNames.insert(Tok.getIdentifierInfo());
  if (Tok.is(tok::l_paren) && Previous == tok::identifier)
    CalledNames.insert(Statement.back());
  HasLaunch |= Tok.is(tok::lesslessless);
  Depth += Tok.isOneOf(tok::l_paren, tok::l_brace) -
           Tok.isOneOf(tok::r_paren, tok::r_brace);
  IsInDeviceCode = Depth > 0 || Tok.isNot(tok::semi);
}

void DeviceCodeScanner::endStatement() {
  // Aliases and constants can be declared in host code and used on the device.
  auto DeclaresAliasOrConstant = [](const IdentifierInfo *Name) {
    return llvm::is_contained(
        {tok::kw_typedef, tok::kw_using, tok::kw_constexpr},
        Name->getTokenID());
  };
  if (llvm::any_of(Statement, DeclaresAliasOrConstant) &&
      llvm::any_of(Statement, [&](const IdentifierInfo *Name) {
        return Statuses.contains(Name) || isGpuApi(*Name);
      }))
    for (const IdentifierInfo *Name : Statement)
      if (Name->getTokenID() == tok::identifier)
        Statuses.insert(Name);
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

/// A call to such a name would be reported as not analysed, so it matters too.
bool DeviceCodeScanner::isUndeclaredGpuApi(const IdentifierInfo &Name) const {
  return CalledNames.contains(&Name) && libraryByName(Name.getName()) &&
         Unit.AST.getTranslationUnitDecl()->lookup(&Name).empty();
}

StringRef DeviceCodeScanner::evidence(const StatusNames &Declared) const {
  if (HasLaunch)
    return "<<<";
  SmallVector<TemplateLibrary> Named;
  for (const TemplateLibrary &Info : templateLibraries())
    if (DeviceCodeNames.contains(Unit.PP.getIdentifierInfo(Info.Namespace)))
      Named.push_back(Info);
  for (const IdentifierInfo *Name : DeviceCodeNames)
    if (Statuses.contains(Name) || Declared.CallableOnDevice.contains(Name) ||
        isGpuApi(*Name) || isUndeclaredGpuApi(*Name) ||
        llvm::any_of(Named, [&](const TemplateLibrary &Info) {
          return Info.hasAlgorithmsIn(Name->getName());
        }))
      return Name->getName();
  return "";
}

} // namespace cutidy
