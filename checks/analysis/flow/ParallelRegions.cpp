#include "checks/analysis/flow/ParallelRegions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace cutidy {
static bool contain(ArrayRef<ConstrainedRegion> Regions, const FlowNode &Node) {
  return llvm::any_of(Regions, [&](const ConstrainedRegion &Region) {
    return Region.Begin.Line <= Node.Line && Node.Line <= Region.End.Line;
  });
}

std::vector<ConstrainedRegion> openMpRegionsOf(const FunctionBody &Body,
                                               ArrayRef<StringRef> Names) {
  const UnitContext &Unit = Body.Unit;
  const SourceManager &SM = Unit.SM;
  CharSourceRange Braces =
      SM.getExpansionRange(Body.Function.getBody()->getSourceRange());
  auto [File, Begin] = SM.getDecomposedLoc(Braces.getBegin());
  std::vector<ConstrainedRegion> Found;
  // This saves scanning most files.
  if (!SM.getBufferData(File)
           .slice(Begin, SM.getFileOffset(Braces.getEnd()))
           .contains("pragma"))
    return Found;
  const SourceText &Text = Unit.textOf(File);
  for (const Directive &Line :
       Text.directives().in({Begin, SM.getFileOffset(Braces.getEnd())})) {
    if (Names.empty() ? !Line.governsStatement()
                      : !llvm::is_contained(Names, Line.openMpName()))
      continue;
    SourceLocation Pragma = SM.getComposedLoc(File, Line.Begin);
    if (!Names.empty() &&
        llvm::any_of(Unit.Parse.Skipped, [&](SourceRange Skipped) {
          return Skipped.fullyContains(Pragma);
        }))
      continue;
    // The statements are in pre-order, so the first is the outermost.
    SourceLocation Next =
        SM.getComposedLoc(File, Text.codeFrom(Line.End).Begin);
    auto Region = llvm::find_if(Body.Statements, [&](const Stmt *S) {
      return SM.getFileLoc(S->getBeginLoc()) == Next;
    });
    if (Region != Body.Statements.end())
      Found.push_back(
          {Unit.locate(Next),
           Unit.locate(SM.getExpansionRange((*Region)->getEndLoc()).getEnd())});
  }
  return Found;
}

void addWorkerThreads(const FunctionBody &Body, FunctionFacts &Function,
                      FlowSites &Sites) {
  if (!Body.Unit.PP.isMacroDefined("_OPENMP"))
    return;
  auto Parallel = openMpRegionsOf(Body, {"parallel"});
  if (Parallel.empty())
    return;
  auto OnlyFirstThread = openMpRegionsOf(Body, {"master", "masked"});

  std::vector<FlowNode> &Nodes = Function.Nodes;
  unsigned Offset = Nodes.size();
  // Workers start wherever the outside code may lead into a region.
  FlowNode Entry{.Next = {Offset}};
  for (unsigned Index : llvm::seq(Offset)) {
    FlowNode Copy = Nodes[Index];
    for (unsigned &Next : Copy.Next)
      Next += Offset;
    if (Copy.Line && !contain(Parallel, Copy)) {
      llvm::append_range(Entry.Next, Copy.Next);
      Copy = {
          .Kind = Step::ThreadEnds, .Line = Copy.Line, .Column = Copy.Column};
    } else if (contain(OnlyFirstThread, Copy)) {
      Copy = {.Next = Copy.Next};
    }
    Nodes.push_back(std::move(Copy));
  }
  Function.Handlers.push_back(Nodes.size());
  Nodes.push_back(std::move(Entry));

  for (auto &[Site, Node] : Sites)
    if (Nodes[Node + Offset].Kind == Step::Raise &&
        Nodes[Node].Operand == llvm::to_underlying(ErrorChannel::Runtime))
      Node += Offset;
}

} // namespace cutidy
