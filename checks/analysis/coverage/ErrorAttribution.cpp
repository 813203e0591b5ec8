#include "checks/analysis/coverage/ErrorAttribution.h"
#include "checks/platform/Libraries.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

ErrorAttribution::ErrorAttribution(const UnitContext &Unit) : Unit(Unit) {
  for (const ParseError &Error : Unit.Parse.Errors)
    if (Error.Where.isValid())
      Errors.push_back(&Error);
  // Errors in inline methods and templates are reported out of source order.
  // Errors at the same location keep their order.
  llvm::sort(Errors, [&](const ParseError *A, const ParseError *B) {
    return isBefore(A->Where, B->Where) ||
           (!isBefore(B->Where, A->Where) && A < B);
  });
  for (const ParseError *Error : Errors) {
    if (!Error->MissingHeader.empty())
      MissingHeaders.push_back(Error);
    else if (Error->DiagnosticId == diag::err_pp_hash_error)
      Directives.push_back(Error);
  }
}

bool ErrorAttribution::isBefore(SourceLocation A, SourceLocation B) const {
  return Unit.SM.isBeforeInTranslationUnit(Unit.SM.getFileLoc(A),
                                           Unit.SM.getFileLoc(B));
}

const ParseError *ErrorAttribution::errorAt(const TokenSite &Site) const {
  auto Next = llvm::partition_point(Errors, [&](const ParseError *Error) {
    return isBefore(Error->Where, Site.Statement.getBegin());
  });
  if (Next != Errors.end() &&
      !isBefore(Site.Statement.getEnd(), (*Next)->Where))
    return *Next;
  if (Next == Errors.begin())
    return nullptr;
  // The errors after the first on a line tend to follow from it.
  Location Last = Unit.locate(Next[-1]->Where);
  SourceLocation LineStart = Unit.SM.getFileLoc(Next[-1]->Where)
                                 .getLocWithOffset(1 - int(Last.Column));
  return *llvm::partition_point(Errors, [&](const ParseError *Error) {
    return isBefore(Error->Where, LineStart);
  });
}

const ParseError *
ErrorAttribution::missingHeaderFor(const TokenSite &Site) const {
  if (const Library *From =
          Site.Name ? libraryByName(Site.Name->getName()) : nullptr)
    for (const ParseError *Error : MissingHeaders)
      if (isHeaderOf(*From, Error->MissingHeader))
        return Error;
  return !MissingHeaders.empty() &&
                 isBefore(MissingHeaders.front()->Where, Site.Callee.getBegin())
             ? MissingHeaders.front()
             : nullptr;
}

const ParseError *
ErrorAttribution::errorDirectiveBefore(const TokenSite &Site) const {
  return !Directives.empty() &&
                 isBefore(Directives.front()->Where, Site.Callee.getBegin())
             ? Directives.front()
             : nullptr;
}

} // namespace cutidy
