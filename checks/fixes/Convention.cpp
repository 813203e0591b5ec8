#include "checks/fixes/Convention.h"
#include "llvm/Support/Path.h"

namespace cutidy {

/// \p Form is as in UsedCheck::Form.
static llvm::StringRef libraryKeyIn(llvm::StringRef Form) {
  return Form.split(' ').first;
}

bool Convention::stopsForLibraryOf(llvm::StringRef Form) const {
  return FatalLibraries.contains(libraryKeyIn(Form));
}

llvm::StringRef Convention::usualCheckLike(llvm::StringRef Form) const {
  auto Checks = ByLibrary.find(libraryKeyIn(Form));
  return Checks == ByLibrary.end()
             ? ""
             : llvm::max_element(Checks->second, llvm::less_second())->first;
}

void Convention::add(const UsedCheck &Check, Reaction OnFailure) {
  if (Check.IsVendored || Check.Name == PlainIf ||
      Check.Name.starts_with("CUTIDY_") ||
      !Counted.emplace(Check.Form, Check.Function).second)
    return;
  Uses[llvm::to_underlying(Check.Purpose)] += Check.Count;
  if (Check.Count && Check.Purpose == CheckPurpose::Status)
    ByLibrary[libraryKeyIn(Check.Form)][Check.Name] += Check.Count;
  FatalUses += OnFailure.isFatal() ? Check.Count : 0;
  if (OnFailure.isFatal())
    FatalLibraries.insert(libraryKeyIn(Check.Form));
  // What raises an error in a host, such as MATLAB, is no C++ exception.
  OnFailure.Throws &= !Check.Effects.RaisesInHost;
  if (!Check.IsUnusable)
    countInFolders(Check.Function.File, Check.Count, OnFailure);
}

void Convention::addHandWritten(const FunctionFacts &Function) {
  if (!Counted.emplace("", Function.Where).second)
    return;
  for (const FlowNode &Failure : Function.Nodes) {
    if (!Failure.isGpuFailure())
      continue;
    ++HandWritten;
    const FlowNode *Last = &Function.endOfRun(Failure);
    if (Last->Kind == Step::Stop) {
      bool Throws = StopKind(Last->Operand) == StopKind::Throws;
      countInFolders(Function.Where.File, 1,
                     {.Exits = !Throws, .Throws = Throws});
    } else if (Last->Kind == Step::Return &&
               llvm::is_contained({ReturnKind::Early, ReturnKind::Fails},
                                  ReturnKind(Last->Operand))) {
      countInFolders(Function.Where.File, 1, {.Exits = Function.IsMain});
    }
  }
}

void Convention::addStops(const FunctionFacts &Function) {
  for (const FlowNode &Node : Function.Nodes)
    if (Node.Kind == Step::Stop && StopKind(Node.Operand) == StopKind::Throws)
      Throws.insert({Function.Where.File, Node.Line, Node.Column});
    else if (Node.Kind == Step::Stop && Node.Line && !Node.IsAssertion)
      Exits = true;
}

void Convention::countInFolders(llvm::StringRef File, unsigned Count,
                                Reaction OnFailure) {
  while (!(File = llvm::sys::path::parent_path(File)).empty()) {
    ByFolder[File].first += Count;
    ByFolder[File].second |= OnFailure;
  }
}

std::optional<Reaction> Convention::reactionNear(llvm::StringRef File) const {
  constexpr unsigned MinToTell = 5;
  while (!(File = llvm::sys::path::parent_path(File)).empty())
    if (auto [Count, OnFailure] = ByFolder.lookup(File); Count >= MinToTell)
      return OnFailure;
  return std::nullopt;
}

} // namespace cutidy
