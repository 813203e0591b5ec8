#include "checks/analysis/errorchecks/CheckUses.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/errorchecks/CheckStatements.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cutidy {

std::string usageKey(const CheckForm &Form, const Library &Lib,
                     CheckPurpose Purpose, StringRef LastError) {
  static constexpr StringRef Purposes[] = {" ", " after a launch ",
                                           " after a call "};
  return (Lib.Key + Purposes[llvm::to_underlying(Purpose)]).str() +
         Form.key(Purpose == CheckPurpose::Status ? "@" : LastError);
}

CheckUses::CheckUses(const UnitAnalysis &Analysis) {
  for (const FunctionBody *Body : Analysis.projectBodies()) {
    for (const StatusCall &Call : Body->StatusCalls)
      if (Call.Use.Kind != UseKind::Discarded)
        addAround(Call, *Body);
      else if (setsLastError(Call, Body->Unit))
        addAfter(*Call.Call, CheckPurpose::AfterCall, *Body);
    for (const Expr *Launch : Body->Launches)
      addAfter(*Launch, CheckPurpose::AfterLaunch, *Body);
  }
}

/// Returns where \p Node is written, unless that is in the body of a macro.
static std::optional<std::pair<FileID, Span>> textOf(const Expr &Node,
                                                     const UnitContext &Unit) {
  CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Node.getSourceRange()), Unit.SM,
      Unit.AST.getLangOpts());
  if (Range.isInvalid())
    return std::nullopt;
  auto [File, Begin] = Unit.SM.getDecomposedLoc(Range.getBegin());
  return std::pair(File, Span{Begin, Unit.SM.getFileOffset(Range.getEnd())});
}

/// Whether \p Call is passed to a variable, such as a lambda, which other code
/// may not have.
static bool isPassedToVariable(const StatusCall &Call,
                               const FunctionBody &Body) {
  const auto *Outer = dyn_cast_or_null<CallExpr>(
      Body.parents().getParent(&withWrappers(*Call.Call, Body.parents())));
  const Decl *Callee = Outer ? Outer->getCalleeDecl() : nullptr;
  return isa_and_nonnull<CXXOperatorCallExpr>(Outer) ||
         (isa_and_nonnull<VarDecl>(Callee) && !Callee->isImplicit());
}

/// Returns what a check of \p Call is written around. That is the call, or the
/// next mention of the variable which keeps its status.
static const Expr &operandFor(const StatusCall &Call,
                              const FunctionBody &Body) {
  if (Call.Use.Kind != UseKind::Stored)
    return *Call.Call;
  const SourceManager &SM = Body.Unit.SM;
  SourceLocation End = SM.getExpansionLoc(Call.Call->getEndLoc());
  ArrayRef<const DeclRefExpr *> Mentions = Body.mentionsOf(*Call.Use.Variable);
  const auto *Next = llvm::partition_point(Mentions, [&](const auto *Mention) {
    return SM.getExpansionLoc(Mention->getLocation()) < End;
  });
  // A macro that is given the call may have a variable of its own.
  return Next == Mentions.end() || Call.Call->getEndLoc().isMacroID()
             ? *Call.Call
             : **Next;
}

void CheckUses::addAround(const StatusCall &Call, const FunctionBody &Body) {
  const Expr &Operand = operandFor(Call, Body);
  auto Where = textOf(Operand, Body.Unit);
  if (!Where || isPassedToVariable(Call, Body))
    return;
  const SourceText &File = Body.Unit.textOf(Where->first);
  std::optional<CheckStatement> Found =
      checkAround(Where->second, File, Call.Lib->Success);
  if (!Found)
    return;
  CheckUse Use{.Form = std::move(Found->Form),
               .Lib = Call.Lib,
               .Message = Found->Message.str(),
               .Callee = calleeName(*Call.Call, Body.Unit.AST),
               .Loc = Body.Unit.SM.getComposedLoc(Where->first, Found->Begin)};
  Use.Call = &Call;
  if (Call.readsLastError() && &Operand == Call.Call) {
    // A function that has nothing else is a launch check, not a use of one.
    const auto *Block = dyn_cast<CompoundStmt>(Body.Function.getBody());
    Use.Purpose = Block && Block->size() == 1 ? CheckPurpose::AfterCall
                                              : CheckPurpose::AfterLaunch;
    Use.LastError = File.textOf(Where->second);
    Use.Callee.clear();
  }
  add(std::move(Use), Body);
}

void CheckUses::addAfter(const Expr &Site, CheckPurpose Purpose,
                         const FunctionBody &Body) {
  auto Where = textOf(Site, Body.Unit);
  if (!Where)
    return;
  if (std::optional<CheckStatement> Found =
          checkAfter(Where->second, Body.Unit.textOf(Where->first));
      Found && (!libraryByName(Found->Form.Name) ||
                looksLikeCheckName(Found->Form.Name)))
    add({.Form = std::move(Found->Form),
         .Lib = &Body.Unit.Gpu.Runtime,
         .Purpose = Purpose,
         .Message = Found->Message.str(),
         .Callee = calleeName(Site, Body.Unit.AST),
         .Loc = Body.Unit.SM.getComposedLoc(Where->first, Found->Begin)},
        Body);
}

void CheckUses::add(CheckUse Use, const FunctionBody &Body) {
  if (!Seen.insert(Use.Loc).second)
    return;
  if (size_t At = Use.Message.find(Use.Callee);
      !Use.Callee.empty() && At != std::string::npos)
    Use.Message.replace(At, Use.Callee.size(), "@");
  Use.Body = &Body;
  const CheckUse *Added = &Uses.emplace_back(std::move(Use));
  FileID File = Body.Unit.SM.getFileID(Added->Loc);
  Pointers &InFile = ByFile[{Added->key(), File}];
  if (InFile.empty())
    Distinct[File].push_back(Added);
  InFile.push_back(Added);
  ByFunction[{Added->key(), Body.Unit.SM.getFileLoc(Body.location())}]
      .push_back(Added);
  ByName[Added->Form.Name].push_back(Added);
}

template <typename Map>
static CheckUses::List find(const Map &Lists,
                            const typename Map::key_type &Key) {
  auto Found = Lists.find(Key);
  return Found == Lists.end() ? CheckUses::List()
                              : CheckUses::List(Found->second);
}

CheckUses::List CheckUses::distinctIn(FileID File) const {
  return find(Distinct, File);
}

CheckUses::List CheckUses::inFile(const std::string &Key, FileID File) const {
  return find(ByFile, {Key, File});
}

CheckUses::List CheckUses::inFunction(const std::string &Key,
                                      const FunctionBody &Body) const {
  return find(ByFunction, {Key, Body.Unit.SM.getFileLoc(Body.location())});
}

CheckUses::List CheckUses::named(StringRef Name) const {
  return find(ByName, Name);
}

} // namespace cutidy
