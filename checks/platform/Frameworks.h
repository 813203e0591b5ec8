// How well-known frameworks check GPU errors. These facts serve where their
// headers are missing, and where the check's work is done in a prebuilt
// library. A project's own definition of one of these names always comes first.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cutidy {

struct FrameworkCheck {
  enum Form : uint8_t {
    /// CHECK(call)
    Call,
    /// CHECK(), and CHECK("text"). These read the last error.
    Launch,
    LaunchWithMessage,
    /// It reads the last error, but fixes do not use it. It also synchronizes,
    /// returns, or needs an argument that only the author knows.
    OtherLaunch,
  };
  enum Response : uint8_t {
    Throws,
    Exits,
    Logs,
    LogsAndClears,
    /// It returns the framework's own kind of status. A fix uses it only as a
    /// function with the same result type does.
    Returns,
  };

  llvm::StringRef Name;
  Form Takes = Call;
  /// The Library::Keys of the statuses that it takes, separated by spaces.
  llvm::StringRef Libraries;
  Response OnFailure = Throws;
  /// The header that defines it.
  llvm::StringRef Header;
  /// The name of a variable that it declares, which its argument must not use.
  llvm::StringRef Variable;
  /// Whether it is a bare block, so that the `;` after it would end an `if`.
  bool IsBlock = false;
};

struct Framework {
  /// A unit uses the framework if it includes a header whose name begins with
  /// one of these.
  std::vector<llvm::StringRef> HeaderPrefixes;
  /// If two checks fit equally well, the first is used.
  std::vector<FrameworkCheck> Checks;
  /// Whether the framework is installed apart from the project. Then its rows
  /// count even where its headers are found, and a fix may include them.
  bool IsPrebuilt = false;
  /// Pairs of headers of which the first includes the second.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Includes;
  /// The built-in header that is read when one of its headers is missing.
  llvm::StringRef StandIn;

  bool hasHeader(llvm::StringRef Name) const;
  /// Whether including \p Included makes \p Wanted's definitions visible.
  bool provides(llvm::StringRef Included, llvm::StringRef Wanted) const;
};

llvm::ArrayRef<Framework> knownFrameworks();

/// Returns the framework that has a check called \p Name, or null.
const Framework *frameworkOfCheck(llvm::StringRef Name);

/// Returns the row of the check called \p Name, or null.
const FrameworkCheck *findFrameworkCheck(llvm::StringRef Name);

/// Whether a framework's function only turns a status into one of its own
/// kind, and so checks nothing. \p Namespace is the outermost around it.
bool convertsStatus(llvm::StringRef Namespace, llvm::StringRef Function);

/// Whether \p Macro is of a framework that throws at its errors, and never
/// exits.
bool isOfThrowingFramework(llvm::StringRef Macro);

/// Whether \p Name is a framework's macro that reads the last error.
bool isFrameworkLaunchCheck(llvm::StringRef Name);

/// Whether a framework has a header of this name outside any folder, which
/// projects then tend to copy.
bool isFrameworkHeaderName(llvm::StringRef Name);

/// Whether the file at \p Path is a header of a prebuilt framework.
bool isPrebuiltFrameworkHeader(llvm::StringRef Path);

/// The entries of an include folder which show that a large framework is
/// installed there. No check looks into such headers, so they are read like the
/// toolkit's.
llvm::ArrayRef<llvm::StringRef> frameworkRoots();

} // namespace cutidy
