#include "checks/analysis/StatusTypes.h"

using namespace clang;

namespace cutidy {

bool hasName(const NamedDecl &Named, StringRef Name) {
  if (!Named.getIdentifier() || !Name.ends_with(Named.getName()))
    return false;
  Name.consume_front("::");
  return Name == Named.getName() || Name == Named.getQualifiedNameAsString();
}

StatusTypes::StatusTypes(ArrayRef<std::string> Names) {
  for (const std::string &Name : Names)
    Configured.push_back({.Key = Name,
                          .Title = Name,
                          .Type = Name,
                          .Kind = LibraryKind::Configured});
}

const Library *StatusTypes::configuredAs(const NamedDecl &Name) const {
  for (const Library &Candidate : Configured)
    if (hasName(Name, Candidate.Type))
      return &Candidate;
  return nullptr;
}

const Library *StatusTypes::libraryOf(QualType Type) const {
  if (Type.isNull())
    return nullptr;
  Type = Type.getNonReferenceType();
  const NamedDecl *Name = nullptr;
  if (const TagDecl *Tag = Type->getAsTagDecl())
    Name = Tag->getIdentifier() ? static_cast<const NamedDecl *>(Tag)
                                : Tag->getTypedefNameForAnonDecl();
  if (Name)
    for (const Library &Candidate : knownLibraries())
      if (Candidate.IsStruct != Type->isEnumeralType() &&
          (Name->getName() == Candidate.Tag ||
           Name->getName() == Candidate.Type ||
           (Candidate.Type.contains(':') && hasName(*Name, Candidate.Type))))
        return &Candidate;
  if (Configured.empty())
    return nullptr;
  // A configured type may be a typedef of a plain int.
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (const Library *Candidate = configuredAs(*Alias->getDecl()))
      return Candidate;
  return Name ? configuredAs(*Name) : nullptr;
}

} // namespace cutidy
