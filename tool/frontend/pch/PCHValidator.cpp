#include "tool/frontend/pch/PCHValidator.h"
#include "tool/frontend/pch/UsedNames.h"
#include "tool/support/Files.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cutidy {

PCHValidator::PCHValidator(const Preprocessor &PP,
                           const PrecompiledHeader &Header,
                           const PCHCommand &Command)
    : SM(PP.getSourceManager()), Header(Header), Command(Command),
      Early(Header.Contents.Files.size(), true), EarlyCount(Early.size()) {
  for (auto [Index, File] : llvm::enumerate(Header.Contents.Files))
    Indices[File.Name] = Index;
  reach(0);
}

void PCHValidator::reach(unsigned File) {
  if (!Early[File])
    return;
  if (!Changed.empty() && RejectionReason.empty())
    RejectionReason = ("the macro " + Changed.front()->getName() +
                       " is changed before a header that may read it")
                          .str();
  Early.reset(File);
  --EarlyCount;
  for (unsigned Included : Header.Contents.Files[File].Includes)
    reach(Included);
}

void PCHValidator::InclusionDirective(SourceLocation, const Token &, StringRef,
                                      bool, CharSourceRange,
                                      OptionalFileEntryRef File, StringRef,
                                      StringRef, const Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  if (EarlyCount && File)
    if (auto Known = Indices.find(plainName(File->getName()));
        Known != Indices.end())
      reach(Known->second);
}

bool PCHValidator::needsWatching(const Token &Name) const {
  if (!EarlyCount || !RejectionReason.empty())
    return false;
  SourceLocation Where = SM.getSpellingLoc(Name.getLocation());
  // The command line has been judged already.
  OptionalFileEntryRef File = SM.getFileEntryRefForID(SM.getFileID(Where));
  if (!File)
    return false;
  auto Holds = [&](StringRef Folder) {
    return isWithin(File->getName(), Folder);
  };
  return !SM.isInSystemHeader(Where) ||
         (llvm::none_of(Command.Search.Toolkit, Holds) &&
          (llvm::any_of(Command.Search.Angled, Holds) ||
           llvm::any_of(Command.Search.After, Holds)));
}

void PCHValidator::MacroDefined(const Token &Name,
                                const MacroDirective *Macro) {
  // `#define extern extern` changes no text.
  const MacroInfo &Info = *Macro->getMacroInfo();
  if (Info.isObjectLike() && Info.getNumTokens() == 1 &&
      Info.tokens().front().getIdentifierInfo() == Name.getIdentifierInfo() &&
      !Macro->getPrevious())
    return;
  // No library is configured by a new macro with parameters, such as MAX.
  if (Info.isFunctionLike() && !Macro->getPrevious())
    return;
  if (needsWatching(Name) &&
      Header.readsIdentifier(Name.getIdentifierInfo()->getName()))
    Changed.insert(Name.getIdentifierInfo());
}

void PCHValidator::MacroUndefined(const Token &Name, const Definition &Macro,
                                  const MacroDirective *) {
  const MacroDirective *Latest = Macro.getLocalDirective();
  if (!Macro || !Latest || !needsWatching(Name))
    return;
  use(Name, Macro);
  // This takes back a definition that was the first.
  if (!Latest->getPrevious() || !Latest->getPrevious()->isDefined())
    if (Changed.remove(Name.getIdentifierInfo()))
      return;
  MacroDefined(Name, Latest);
}

bool PCHValidator::isInEarlyFile(SourceLocation Loc) const {
  if (!SM.isLoadedSourceLocation(Loc))
    return false;
  Loc = SM.getExpansionLoc(Loc);
  auto [Known, IsNew] = IndexOfFile.try_emplace(SM.getFileID(Loc));
  if (IsNew)
    if (auto Home = Indices.find(plainName(SM.getFilename(Loc)));
        Home != Indices.end())
      Known->second = Home->second;
  return Known->second && Early[*Known->second];
}

void PCHValidator::use(const Token &Name, const Definition &Macro) {
  const MacroInfo *Info = Macro.getMacroInfo();
  if (!Info || !EarlyCount || !isInEarlyFile(Info->getDefinitionLoc()) ||
      !needsWatching(Name))
    return;
  // Several headers of the C library define the likes of SEEK_SET.
  for (const MacroDirective *Step = Macro.getLocalDirective(); Step;
       Step = Step->getPrevious())
    if (isa<DefMacroDirective>(Step) && !isInEarlyFile(Step->getLocation()))
      return;
  RejectionReason = ("the macro " + Name.getIdentifierInfo()->getName() +
                     " is used before its header")
                        .str();
}

/// Old code has many errors of a kind that more declarations cannot cause.
static bool mayBeAClash(const ParseError &Error) {
  if (Error.DiagnosticId == diag::err_no_member)
    return StringRef(Error.Message).contains("namespace");
  return !llvm::is_contained({diag::err_ovl_no_viable_function_in_call,
                              diag::err_undeclared_var_use,
                              diag::err_undeclared_var_use_suggest},
                             Error.DiagnosticId);
}

std::string PCHValidator::rejectionReason(const UnitContext &Unit) const {
  if (!RejectionReason.empty())
    return RejectionReason;
  for (unsigned File : Header.Contents.Required)
    if (Early[File])
      return Header.Contents.Files[File].Name + " is not included";
  // A name may clash with one that is declared early. A missing header is the
  // far likelier cause, and so common that it must not cost a second parse.
  if (auto Error = llvm::find_if(Unit.Parse.Errors, mayBeAClash);
      Error != Unit.Parse.Errors.end() && !Unit.Parse.LacksAHeader)
    return "there are errors: " + Error->Message;
  auto IsSpare = [&](const NamedDecl &Used) {
    const auto *Function = dyn_cast<FunctionDecl>(&Used);
    const Decl *Template = Function ? Function->getPrimaryTemplate() : nullptr;
    return !Used.isImplicit() &&
           llvm::all_of((Template ? Template : &Used)->redecls(),
                        [&](const Decl *Each) {
                          return isInEarlyFile(Each->getLocation());
                        });
  };
  if (const NamedDecl *Spare = EarlyCount ? firstUsed(Unit, IsSpare) : nullptr)
    return Spare->getQualifiedNameAsString() + " is used without its header";
  return "";
}

} // namespace cutidy
