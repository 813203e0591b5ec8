// Collects the candidates for one request to a FixProposer.
#pragma once

#include "checks/fixes/ConfiguredChecks.h"
#include "checks/fixes/FixProposer.h"
#include "checks/fixes/LaunchGroups.h"

namespace cutidy {

class FixProposer::Proposal {
public:
  Proposal(FixProposer &Shared, const FixRequest &Request,
           const EarlyExits &Exits, FixCandidates &Fixes);

  void run();

private:
  // These choose the checks and forms to try.
  std::vector<const ErrorCheck *> checksInReach(const CheckContext &Context);
  void addChecks(CheckSource Source);
  void addHandOn(const ErrorCheck &Check);
  std::optional<LaunchGroup> group() const;
  bool addPlain(const ErrorCheck &Check, CheckSource Source);
  bool addAfter(const std::optional<LaunchGroup> &Group,
                const ErrorCheck &Check, CheckSource Source,
                bool HandsOn = false);
  void addCleanStarts(size_t First, const EditSite &Start);
  void addToVerdict(const ErrorCheck &Check);
  void addReturnOfVariable();
  bool mayReturnStatus() const;
  void addRuntimeChecks();
  void addBlanks();

  // These write one check, and are in ProposalWriting.cpp.
  bool fitsInMacro(const ErrorCheck &Check) const;
  bool repeatsNextStatement(const CheckForm &Form) const;
  llvm::StringRef objectionTo(const ErrorCheck &Check) const;
  bool add(const ErrorCheck &Check, CheckSource Source);
  void addWritten(const ErrorCheck &Check, CheckSource Source,
                  const LastErrorSpelling &LastError);
  clang::FileID fileThatDefines(const ErrorCheck &Check) const;
  bool isUsedInFile(const ErrorCheck &Check) const;
  void noteHandOn(const ErrorCheck &Check, Fix &Added);

  FixProposer &Shared;
  const UnitContext &Unit;
  const FixRequest &Request;
  const EditSite &At;
  const EarlyExits &Exits;
  const CheckFit Fit;
  FixCandidates &Fixes;
  /// Whether another build has a function of its own in place of the callee.
  const bool IsStubbed;
  const ConfiguredChecks Configured;
  /// Finding it walks the whole function, so all checks share it.
  std::optional<LaunchGroup> Switch;
};

} // namespace cutidy
