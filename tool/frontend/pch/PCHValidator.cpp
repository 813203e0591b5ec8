#include "tool/frontend/pch/PCHValidator.h"
#include "tool/frontend/pch/UsedNames.h"
#include "tool/support/Files.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cutidy {

PCHValidator::PCHValidator(const Preprocessor &PP,
                           const PrecompiledHeader &Header,
                           const PCHCommand &Command,
                           std::function<bool()> IsCatchingUp)
    : SM(PP.getSourceManager()), Header(Header), Command(Command),
      IsCatchingUp(std::move(IsCatchingUp)),
      Pending(Header.Contents.Files.size(), true), PendingCount(Pending.size()),
      IncludedAt(Pending.size()) {
  for (auto [Index, File] : llvm::enumerate(Header.Contents.Files))
    Indices[File.Name] = Index;
  markIncluded(0, {});
}

void PCHValidator::markIncluded(unsigned File, SourceLocation Hash) {
  if (Pending[File]) {
    if (!ChangedMacros.empty() && RejectionReason.empty())
      RejectionReason = ("the macro " + ChangedMacros.front()->getName() +
                         " is changed before a header that may read it")
                            .str();
    Pending.reset(File);
    --PendingCount;
  } else if (Hash.isValid() || IncludedAt[File].isInvalid()) {
    return;
  }
  IncludedAt[File] = Hash;
  for (unsigned Included : Header.Contents.Files[File].Includes)
    markIncluded(Included, Hash);
}

void PCHValidator::InclusionDirective(SourceLocation Hash, const Token &,
                                      StringRef, bool, CharSourceRange,
                                      OptionalFileEntryRef File, StringRef,
                                      StringRef, const Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  if (!File)
    return;
  if (auto Entry = Indices.find(removeDots(File->getName()));
      Entry != Indices.end()) {
    markIncluded(Entry->second, IsCatchingUp() ? SourceLocation() : Hash);
    Inclusions.push_back(Hash);
  }
}

bool PCHValidator::enclosesInclusion(const NamespaceDecl &Namespace) const {
  return llvm::any_of(Namespace.redecls(), [&](const NamespaceDecl *Part) {
    return !Part->isFromASTFile() && Part->getSourceRange().isValid() &&
           llvm::any_of(Inclusions, [&](SourceLocation Hash) {
             return SM.isPointWithin(Hash, Part->getBeginLoc(),
                                     Part->getEndLoc());
           });
  });
}

bool PCHValidator::needsChecking(const Token &Name) const {
  if (!PendingCount || !RejectionReason.empty())
    return false;
  SourceLocation Where = SM.getSpellingLoc(Name.getLocation());
  // Macros from the command line are checked by
  // PrecompiledHeader::rejectionReasonFor.
  OptionalFileEntryRef File = SM.getFileEntryRefForID(SM.getFileID(Where));
  if (!File)
    return false;
  auto ContainsFile = [&](StringRef Folder) {
    return isWithin(File->getName(), Folder);
  };
  return !SM.isInSystemHeader(Where) ||
         (llvm::none_of(Command.Search.Toolkit, ContainsFile) &&
          (llvm::any_of(Command.Search.Angled, ContainsFile) ||
           llvm::any_of(Command.Search.After, ContainsFile)));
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
  if (needsChecking(Name) &&
      Header.readsIdentifier(Name.getIdentifierInfo()->getName()))
    ChangedMacros.insert(Name.getIdentifierInfo());
}

void PCHValidator::MacroUndefined(const Token &Name, const Definition &Macro,
                                  const MacroDirective *) {
  const MacroDirective *Latest = Macro.getLocalDirective();
  if (!Macro || !Latest || !needsChecking(Name))
    return;
  checkMacroUse(Name, Macro);
  // Undefining the project's own first definition restores the original state.
  if (!Latest->getPrevious() || !Latest->getPrevious()->isDefined())
    if (ChangedMacros.remove(Name.getIdentifierInfo()))
      return;
  MacroDefined(Name, Latest);
}

bool PCHValidator::isInPendingFile(SourceLocation Loc,
                                   SourceLocation Use) const {
  if (!SM.isLoadedSourceLocation(Loc))
    return false;
  Loc = SM.getExpansionLoc(Loc);
  auto [Entry, IsNew] = IndexOfFile.try_emplace(SM.getFileID(Loc));
  if (IsNew)
    if (auto File = Indices.find(removeDots(SM.getFilename(Loc)));
        File != Indices.end())
      Entry->second = File->second;
  std::optional<unsigned> File = Entry->second;
  return File &&
         (Pending[*File] || (Use.isValid() && IncludedAt[*File].isValid() &&
                             SM.isBeforeInTranslationUnit(
                                 SM.getExpansionLoc(Use), IncludedAt[*File])));
}

void PCHValidator::checkMacroUse(const Token &Name, const Definition &Macro) {
  const MacroInfo *Info = Macro.getMacroInfo();
  if (!Info || !PendingCount || !isInPendingFile(Info->getDefinitionLoc()) ||
      !needsChecking(Name))
    return;
  // Several headers of the C library define macros such as SEEK_SET. One
  // definition in a file that has been included is enough.
  for (const MacroDirective *Directive = Macro.getLocalDirective(); Directive;
       Directive = Directive->getPrevious())
    if (isa<DefMacroDirective>(Directive) &&
        !isInPendingFile(Directive->getLocation()))
      return;
  RejectionReason = ("the macro " + Name.getIdentifierInfo()->getName() +
                     " is used before its header")
                        .str();
}

/// Whether \p Error could come from declarations that are visible too early.
/// Old code has many errors that additional declarations cannot cause.
static bool mayBeAClash(const ParseError &Error) {
  return !llvm::is_contained<unsigned>(
      {diag::err_ovl_no_viable_function_in_call, diag::err_no_member,
       diag::err_no_member_suggest, diag::err_undeclared_var_use,
       diag::err_undeclared_var_use_suggest, diag::err_unknown_typename,
       diag::err_pp_hash_error, diag::err_constexpr_var_requires_const_init},
      Error.DiagnosticId);
}

std::string PCHValidator::rejectionReason(const UnitContext &Unit) const {
  if (!RejectionReason.empty())
    return RejectionReason;
  for (unsigned File : Header.Contents.Required)
    if (Pending[File])
      return Header.Contents.Files[File].Name + " is not included";
  // A name of the project may clash with one in a pending file. But a missing
  // header causes so many errors that they must not all cost a second parse.
  // Then only those count that point to a declaration which came too early.
  auto CameTooEarly = [&](const ParseError &Error) {
    StringRef Message = Error.Message;
    bool NamesClash = Message.contains("ambiguous") ||
                      Message.contains("redefinition") ||
                      Message.contains("conflict");
    return llvm::any_of(Error.Notes, [&](SourceLocation Note) {
      return Note.isValid() &&
             (isInPendingFile(Note) ||
              (NamesClash && SM.isLoadedSourceLocation(Note)));
    });
  };
  for (const ParseError &Error : Unit.Parse.Errors)
    if (mayBeAClash(Error) && (!Unit.Parse.LacksAHeader || CameTooEarly(Error)))
      return "there are errors: " + Error.Message;
  auto LacksHeader = [&](const NamedDecl &Used, SourceLocation Use) {
    // Code that compiles needs no look at the order, which is slow to find.
    if (!Unit.Parse.LacksAHeader)
      Use = {};
    const auto *Function = dyn_cast<FunctionDecl>(&Used);
    const Decl *Template = Function ? Function->getPrimaryTemplate() : nullptr;
    // Clang's own <algorithm> overloads std::min and the like for the device,
    // by this attribute. The library's versions are there without it.
    return (!Used.isImplicit() || isa<UsingShadowDecl>(Used)) &&
           !Used.hasAttr<EnableIfAttr>() &&
           llvm::all_of((Template ? Template : &Used)->redecls(),
                        [&](const Decl *Each) {
                          return isInPendingFile(Each->getLocation(), Use);
                        });
  };
  // Without the precompiled header, a namespace that lacks a member might not
  // exist, or might have the contents of a header that is included in it.
  for (const ParseError &Error : Unit.Parse.Errors)
    if (Error.Namespace && (LacksHeader(*Error.Namespace, {}) ||
                            enclosesInclusion(*Error.Namespace)))
      return "there are errors: " + Error.Message;
  if (const NamedDecl *Used = PendingCount || Unit.Parse.LacksAHeader
                                  ? findFirstUsedDecl(Unit, LacksHeader)
                                  : nullptr)
    return Used->getQualifiedNameAsString() + " is used without its header";
  return "";
}

} // namespace cutidy
