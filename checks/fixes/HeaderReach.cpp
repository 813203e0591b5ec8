#include "checks/fixes/HeaderReach.h"
#include "checks/fixes/FixPreconditions.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cutidy {

bool lacksInclude(const EditSite &At, FileID Wanted) {
  const UnitContext &Unit = At.Body.Unit;
  const SourceManager &SM = Unit.SM;
  if (SM.isWrittenInMainFile(At.Loc) || Wanted == SM.getMainFileID() ||
      !At.File.directives().isReadOnce() ||
      !Unit.textOf(Wanted).directives().isReadOnce() || !mayIncludeAt(At))
    return false;
  llvm::DenseMap<const FileEntry *, SmallVector<const FileEntry *>> Includes;
  for (const IncludedHeader &Header : Unit.Parse.Includes)
    Includes[SM.getFileEntryForID(SM.getFileID(Header.Where))].push_back(
        Header.File);
  // Forced includes are written in no file, and a missing one is no file.
  Includes.erase(nullptr);
  auto ReachedFrom = [&](FileID Start) {
    llvm::SetVector<const FileEntry *> Files;
    Files.insert(SM.getFileEntryForID(Start));
    for (size_t Next = 0; Next < Files.size(); ++Next)
      Files.insert_range(Includes.lookup(Files[Next]));
    return Files;
  };
  FileID Own = SM.getFileID(At.Loc);
  auto Reached = ReachedFrom(Own);
  // One with no includes, or one that is a part of the other, relies on its
  // includer by design.
  return Reached.size() > 1 &&
         !Reached.contains(SM.getFileEntryForID(Wanted)) &&
         !ReachedFrom(Wanted).contains(SM.getFileEntryForID(Own));
}

} // namespace cutidy
