#include "checks/analysis/errorchecks/CheckClassifier.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "gtest/gtest.h"

namespace cutidy {
namespace {

constexpr llvm::StringLiteral InterpreterPrelude = R"(
  enum cudaError { cudaSuccess, cudaErrorNotReady = 600 };
  typedef cudaError cudaError_t;
  enum cublasStatus_t { CUBLAS_STATUS_SUCCESS };
  # 1 "toolkit.h" 1 3 4
  extern "C" cudaError_t cudaGetLastError();
# 6 "input.cc" 2
  extern "C" [[noreturn]] void exit(int);
  int raise(int);
  namespace std { void log(int); }
)";

/// Classifies CHECK, as it is defined in \p Code, for a status of the runtime.
class Classified {
public:
  explicit Classified(llvm::StringRef Code)
      : AST(clang::tooling::buildASTFromCode(
            (InterpreterPrelude + Code + "\nint user() { return 0; }").str())),
        Unit(AST->getASTContext(), AST->getPreprocessor(), Options, Record,
             defaultPlatform()),
        Analysis(Unit), Index(Analysis) {
    const clang::FunctionDecl &User = Analysis.projectBodies().back()->Function;
    MacroDefinitions UsedMacros;
    Result =
        Index.classify("CHECK", {User.getLocation(), User, Unit.Gpu.Runtime},
                       MessagePlace::None, UsedMacros);
  }

  const CheckBehavior *behavior() const {
    const auto *Check = std::get_if<ErrorCheck>(&Result);
    return Check ? &Check->Behavior : nullptr;
  }

  std::optional<Rejection> rejection() const {
    const auto *Why = std::get_if<Rejection>(&Result);
    return Why ? std::optional(*Why) : std::nullopt;
  }

private:
  AnalysisOptions Options;
  ParseRecord Record;
  std::unique_ptr<clang::ASTUnit> AST;
  UnitContext Unit;
  UnitAnalysis Analysis;
  CheckClassifier Index;
  std::variant<ErrorCheck, Rejection> Result;
};

TEST(CheckMacroInterpreter, FindsAFatalStatement) {
  Classified Macro(
      "#define CHECK(c) do { cudaError_t e = (c); if (e) exit(1); } while (0)");
  ASSERT_TRUE(Macro.behavior());
  EXPECT_TRUE(Macro.behavior()->OnFailure.stops());
  EXPECT_EQ(Macro.behavior()->Form, StatementShape::Statement);
  EXPECT_TRUE(Macro.behavior()->ShadowedNames.contains("e"));
}

TEST(CheckMacroInterpreter, FollowsAFunctionThatOnlyLogs) {
  Classified Macro("void note(cudaError_t e) { if (e) std::log(e); }\n#define "
                   "CHECK(c) note(c)");
  ASSERT_TRUE(Macro.behavior());
  EXPECT_FALSE(Macro.behavior()->OnFailure.isFatal());
  EXPECT_EQ(Macro.behavior()->Form, StatementShape::Expression);
}

TEST(CheckMacroInterpreter, PastesOntoAnEmptyArgument) {
  Classified Macro("#define TEST(p, c) if (c != p##cudaSuccess) "
                   "exit(1)\n#define CHECK(c) TEST(, c)");
  ASSERT_TRUE(Macro.behavior());
  EXPECT_TRUE(Macro.behavior()->OnFailure.stops());
}

TEST(CheckMacroInterpreter, TellsWhatAJumpNeeds) {
  Classified Macro("#define CHECK(c) if ((err = c) != cudaSuccess) goto done");
  ASSERT_TRUE(Macro.behavior());
  EXPECT_TRUE(Macro.behavior()->Labels.contains("done"));
  EXPECT_TRUE(Macro.behavior()->AssignedVariables.contains("err"));
  EXPECT_EQ(Macro.behavior()->Form, StatementShape::Loose);
}

TEST(CheckMacroInterpreter, TakesOnlyAFatalOrUnknownSignalToStop) {
  for (auto [Signal, Stops] :
       {std::pair("6", true), {"signal", true}, {"0", false}}) {
    Classified Macro(
        std::string(
            "int signal;\n#define CHECK(c) if (c != cudaSuccess) raise(") +
        Signal + ")");
    ASSERT_TRUE(Macro.behavior());
    EXPECT_EQ(Macro.behavior()->OnFailure.stops(), Stops) << Signal;
  }
}

TEST(CheckMacroInterpreter, SaysWhyAMacroIsNoCheck) {
  using enum Rejection;
  static constexpr std::pair<const char *, Rejection> Cases[] = {
      {"(c, d) if (c != cudaSuccess) exit(d)", WrongArguments},
      {"(c) cudaError_t e = c; if (e) exit(1)", LeaksVariable},
      {"(c) ((void)0)", NeverEvaluatesStatus},
      {"(c) if (c != cudaSuccess || c) exit(1)", EvaluatesStatusUnreliably},
      {"(c) if (c == cudaSuccess) exit(1)", ActsOnSuccess},
      {"(c) ((void)(c))", IgnoresFailure},
      {"(c) if (c != CUBLAS_STATUS_SUCCESS) exit(1)", WrongStatusType},
      {"(c) if (c) exit(1)", UnknownStatusType},
      {"(c) if (c != cudaSuccess) break", JumpsInCallersLoop},
      {"(c) { if (c != cudaSuccess) exit(1); cudaGetLastError(); }",
       ClearsLastError}};
  for (auto [Definition, Why] : Cases)
    EXPECT_EQ(Classified(std::string("#define CHECK") + Definition).rejection(),
              Why)
        << Definition;
}

} // namespace
} // namespace cutidy
