#include "tool/frontend/recovery/LibraryNames.h"

#include "checks/analysis/coverage/FallibleCalls.h"
#include "checks/platform/Functions.h"
#include "checks/platform/NamingRules.h"
#include "tool/project/command/CompileCommand.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclContextInternals.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

static bool containsAny(StringRef Name, ArrayRef<StringRef> Words) {
  return llvm::any_of(Words,
                      [&](StringRef Word) { return Name.contains(Word); });
}

/// Whether \p Name is like rocblas_int, which is also written as a cast.
static bool isNumberName(StringRef Name) {
  return llvm::is_contained({"int", "stride", "half", "complex"},
                            Name.rsplit('_').second);
}

/// Whether \p Name is that of a type and not of a constant, given the kind of
/// the token after it.
static bool isTypeName(StringRef Name, const Library &Lib,
                       tok::TokenKind Next) {
  if (llvm::is_contained({tok::identifier, tok::kw_const}, Next) ||
      Name.ends_with("_t") || Name == Lib.Type || Name == Lib.Tag)
    return true;
  if (Name == Name.upper() || Name == Lib.Success)
    return false;
  // Only these libraries spell their constants like their types.
  bool HasCamelConstants = Lib.Success != Lib.Success.upper();
  return !HasCamelConstants ||
         llvm::is_contained({tok::star, tok::amp}, Next) ||
         (Lib.isSnakeCase() && (Next == tok::greater || isNumberName(Name))) ||
         llvm::any_of(ArrayRef<StringRef>{"Kind", "Type", "Desc", "Params",
                                          "Parms", "Attr"},
                      [&](StringRef End) { return Name.ends_with(End); });
}

bool LibraryNames::lacksHeaderOf(const Library &Lib) const {
  if (!Record.LacksAHeader)
    return false;
  QualType Status = declaredStatusOf(Lib, AST);
  const TagDecl *Tag = Status.isNull() ? nullptr : Status->getAsTagDecl();
  // Any missing header may have been the one to include the library's.
  if (!Tag || Tag->getLocation().isInvalid() ||
      AST.getSourceManager()
          .getFilename(Tag->getLocation())
          .starts_with(BuiltinFolder))
    return true;
  // cuSPARSELt, for example, has a header of its own but cuSPARSE's status.
  return llvm::any_of(Record.Errors, [&](const ParseError &Error) {
    return !Error.MissingHeader.empty() && isHeaderOf(Lib, Error.MissingHeader);
  });
}

NamedDecl *LibraryNames::publish(NamedDecl *Made) {
  AST.getTranslationUnitDecl()->makeDeclVisibleInContext(Made);
  return Declared[Made->getIdentifier()] = Made;
}

void LibraryNames::withdraw() {
  StoredDeclsMap *Visible = AST.getTranslationUnitDecl()->getLookupPtr();
  for (NamedDecl *Made : llvm::make_second_range(Declared))
    if (auto Entry = Visible->find(Made->getDeclName());
        Entry != Visible->end() && !Entry->second.isNull())
      Entry->second.remove(Made);
}

EnumDecl *LibraryNames::makeEnum(StringRef Name) {
  auto *Enumeration = EnumDecl::Create(
      AST, AST.getTranslationUnitDecl(), {}, {}, &AST.Idents.get(Name), nullptr,
      /*IsScoped=*/false, /*IsScopedUsingClassTag=*/false, /*IsFixed=*/true);
  Enumeration->startDefinition();
  Enumeration->setIntegerType(AST.IntTy);
  Enumeration->completeDefinition(AST.IntTy, AST.IntTy, /*NumPositiveBits=*/31,
                                  /*NumNegativeBits=*/32);
  return Enumeration;
}

EnumConstantDecl *LibraryNames::declareConstant(IdentifierInfo &Name,
                                                EnumDecl &In, int64_t Value) {
  // An option may be given where any of the library's other types is expected.
  QualType Type = AST.getLangOpts().CPlusPlus && &In != Options
                      ? QualType(AST.getCanonicalTagType(&In))
                      : AST.IntTy;
  auto *Constant = EnumConstantDecl::Create(AST, &In, {}, &Name, Type, nullptr,
                                            AST.MakeIntValue(Value, AST.IntTy));
  In.addDecl(Constant);
  publish(Constant);
  return Constant;
}

NamedDecl *LibraryNames::declareType(IdentifierInfo &Name, QualType Type) {
  return publish(TypedefDecl::Create(AST, AST.getTranslationUnitDecl(), {}, {},
                                     &Name,
                                     AST.getTrivialTypeSourceInfo(Type)));
}

/// Declares the status with its success, unless a header has.
EnumDecl *LibraryNames::statusOf(const Library &Lib) {
  if (QualType Status = declaredStatusOf(Lib, AST); !Status.isNull())
    return Status->getAsEnumDecl();
  if (NamedDecl *Withdrawn = Declared.lookup(&AST.Idents.get(Lib.Type)))
    return cast<TypedefDecl>(publish(Withdrawn))
        ->getUnderlyingType()
        ->getAsEnumDecl();
  EnumDecl *Status = makeEnum(Lib.Type);
  declareType(AST.Idents.get(Lib.Type), AST.getCanonicalTagType(Status));
  declareConstant(AST.Idents.get(Lib.Success), *Status, 0);
  return Status;
}

/// Returns the type that a name like Npp16u, Npp32f or Npp32fc ends in, or a
/// null type. Templates are specialized for these, so they have to differ.
static QualType numberTypeOf(StringRef Suffix, const ASTContext &AST) {
  unsigned Bits = 0;
  bool IsComplex = Suffix.consume_back("c");
  if (Suffix.consumeInteger(10, Bits) ||
      !llvm::is_contained({"u", "s", "f"}, Suffix))
    return {};
  QualType Type = Suffix == "f"
                      ? AST.getRealTypeForBitwidth(Bits, FloatModeKind::NoFloat)
                      : AST.getIntTypeForBitwidth(Bits, Suffix == "s");
  return IsComplex && !Type.isNull() ? AST.getComplexType(Type) : Type;
}

QualType LibraryNames::typeFor(IdentifierInfo &Name, const Library &Lib) {
  StringRef Text = Name.getName();
  if (Text == Lib.Tag || (Lib.Type + "_t").str() == Text ||
      (Text + "_t").str() == Lib.Type)
    return AST.getCanonicalTagType(statusOf(Lib));
  if (QualType Number = numberTypeOf(Text.substr(Lib.Prefix.size()), AST);
      !Number.isNull())
    return Number;
  if (Text.ends_with("_complex"))
    return AST.getComplexType(Text.contains("double") ? AST.DoubleTy
                                                      : AST.FloatTy);
  // Handles are set to null, and each needs a type of its own for overloading.
  std::string Lower = Text.lower();
  if (!Text.ends_with("Handle") && !Text.ends_with("Context") &&
      llvm::any_of(
          ArrayRef<StringRef>{
              "handle_t", "context",      "context_t",    "stream",  "stream_t",
              "event",    "module",       "function",     "graph_t", "exec_t",
              "node_t",   "resource_t",   "descriptor_t", "descr_t", "desc_t",
              "comm_t",   "generator_t",  "program",      "info_t",  "state_t",
              "plan_t",   "pool_t",       "_handle",      "_descr",  "_info",
              "_plan",    "_description", "_generator"},
          [&](StringRef End) { return StringRef(Lower).ends_with(End); }))
    return AST.getPointerType(
        AST.getCanonicalTagType(AST.buildImplicitRecord(Text)));
  return AST.IntTy;
}

NamedDecl *LibraryNames::declareFunction(IdentifierInfo &Name,
                                         const Library &Lib) {
  ResultKind Kind = resultByName(Lib, Name.getName());
  if (Kind == ResultKind::Unknown ||
      (Kind == ResultKind::Status && looksLikeCheckName(Name.getName()) &&
       !Name.getName().contains("GetError")))
    return nullptr;
  EnumDecl *Status = statusOf(Lib);
  if (!Status)
    return nullptr;
  QualType Result = AST.getCanonicalTagType(Status);
  if (Kind != ResultKind::Status)
    Result = Kind == ResultKind::Text
                 ? AST.getPointerType(AST.CharTy.withConst())
                 : AST.IntTy;
  FunctionProtoType::ExtProtoInfo TakesAnything;
  TakesAnything.Variadic = true;
  QualType Type = AST.getFunctionType(Result, {}, TakesAnything);
  // A function without a location counts as a library's.
  auto *Function =
      FunctionDecl::Create(AST, AST.getTranslationUnitDecl(), {}, {}, &Name,
                           Type, AST.getTrivialTypeSourceInfo(Type), SC_Extern);
  Function->addAttr(CUDAHostAttr::CreateImplicit(AST));
  Function->addAttr(CUDADeviceAttr::CreateImplicit(AST));
  return publish(Function);
}

NamedDecl *LibraryNames::declare(IdentifierInfo &Name, tok::TokenKind Next) {
  if (NamedDecl *Earlier = Declared.lookup(&Name))
    return publish(Earlier);
  StringRef Text = Name.getName();
  const Library *Lib = libraryOfAnyName(Text);
  if (!Lib || !Lib->existsOn(Gpu) || Lib->IsStruct || Lib->Type.contains("::"))
    return nullptr;
  // The legacy API has the same names, but its functions return no status.
  if (Lib == &legacyApi().Lib &&
      llvm::any_of(Record.Errors, [](const ParseError &Error) {
        return Error.MissingHeader == legacyApi().Header;
      }))
    return nullptr;

  bool IsCall =
      Next == tok::l_paren && !Text.ends_with("_t") && !isNumberName(Text);
  if (!lacksHeaderOf(*Lib)) {
    // Newer releases of the libraries have removed too many functions to list.
    bool WasRemoved = IsCall && !Record.LacksAHeader &&
                      !Lib->isInEveryToolkit() &&
                      !declaredStatusOf(*Lib, AST).isNull();
    return WasRemoved && libraryByName(Text) ? declareFunction(Name, *Lib)
                                             : nullptr;
  }
  if (IsCall) {
    NamedDecl *Function =
        libraryByName(Text) ? declareFunction(Name, *Lib) : nullptr;
    if (Function)
      Record.AssumedLibraries.insert(Lib->Title.str());
    return Function;
  }
  // A name alone may be a check from the project's own missing header.
  if (Next == tok::semi && Text == Text.upper() &&
      containsAny(Text, {"CHECK", "CHK", "ASSERT", "VERIFY", "SAFE", "LAST"}))
    return nullptr;
  EnumDecl *Status = statusOf(*Lib);
  if (NamedDecl *Earlier = Declared.lookup(&Name); Earlier || !Status)
    return Earlier;
  if (isTypeName(Text, *Lib, Next))
    return declareType(Name, typeFor(Name, *Lib));
  // The driver's failures have the runtime's prefix.
  if (Text.starts_with(Lib->Prefix.upper() + "_ERROR_") && Lib->isRuntime() &&
      Lib->Mirrors.empty())
    Status =
        statusOf(*llvm::find_if(knownLibraries(), [](const Library &Other) {
          return Other.Kind == LibraryKind::Driver;
        }));
  if (Status && containsAny(Text, {"_STATUS_", "_status_", "Status", "_ERROR",
                                   "Error", "_FAILED"}))
    return declareConstant(Name, *Status, NextValue++);
  if (!Options)
    Options = makeEnum("__cutidy_option");
  return declareConstant(Name, *Options, NextValue++);
}

} // namespace cutidy
