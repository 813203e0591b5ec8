#include "checks/analysis/SignatureTypes.h"
#include "checks/platform/Libraries.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

static SmallVector<const TagDecl *> namedTagsIn(const FunctionType &Signature) {
  SmallVector<QualType> Parts = {Signature.getReturnType()};
  if (const auto *Prototype = dyn_cast<FunctionProtoType>(&Signature))
    llvm::append_range(Parts, Prototype->param_types());
  SmallVector<const TagDecl *> Tags;
  for (QualType Part : Parts) {
    while (!Part->getPointeeType().isNull())
      Part = Part->getPointeeType();
    if (const TagDecl *Tag = Part->getAsTagDecl(); Tag && Tag->getIdentifier())
      Tags.push_back(Tag);
  }
  return Tags;
}

std::string projectTypeIn(const FunctionType &Signature,
                          const UnitContext &Unit) {
  const TagDecl *Last = nullptr;
  for (const TagDecl *Tag : namedTagsIn(Signature))
    if (Unit.isProjectCode(Tag->getLocation()) &&
        (!Last ||
         Unit.SM.isBeforeInTranslationUnit(Last->getFirstDecl()->getLocation(),
                                           Tag->getFirstDecl()->getLocation())))
      Last = Tag;
  return Last ? Last->getName().str() : "";
}

bool hasGpuType(const FunctionType &Signature, const UnitContext &Unit) {
  return llvm::any_of(namedTagsIn(Signature), [&](const TagDecl *Tag) {
    return looksLikeGpuName(Tag->getName()) &&
           Unit.isToolkitCode(Tag->getLocation());
  });
}

} // namespace cutidy
