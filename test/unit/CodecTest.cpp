#include "tool/support/Codec.h"
#include "checks/model/UnitResult.h"
#include "gtest/gtest.h"

namespace cutidy {
namespace {

struct CodecSample {
  uint64_t Number = 0;
  Step Kind = Step::Pass;
  std::optional<std::string> Maybe;
  std::vector<Location> Places;

  bool operator==(const CodecSample &) const = default;
};

CodecSample codecSample() {
  return {UINT64_MAX,
          Step::Forget,
          std::string("a\0b", 3),
          {{"/src/a.cu", 1, 2}, {"/src/a.cu", 300, 4}}};
}

TEST(Codec, ReadsWhatItWrote) {
  EXPECT_EQ(decode<CodecSample>(encode(codecSample())), codecSample());
  EXPECT_EQ(decode<CodecSample>(encode(CodecSample())), CodecSample());
}

TEST(Codec, WritesARepeatedStringOnce) {
  EXPECT_EQ(llvm::StringRef(encode(codecSample())).count("a.cu"), 1U);
}

TEST(Codec, MovesPathsToAnotherRoot) {
  using Texts = std::vector<std::string>;
  Texts Before = {"/src/a.cu", "see /src/b.h", "/src2/c.h", "/usr/src/d.h"};
  Texts After = {"/new/a.cu", "see /new/b.h", "/src2/c.h", "/usr/src/d.h"};
  EXPECT_EQ(decode<Texts>(encode(Before, "/src"), "/new"), After);
}

TEST(Codec, RejectsBytesThatAreCutShortOrLeftOver) {
  std::string Bytes = encode(codecSample());
  for (size_t Size = 0; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(decode<CodecSample>(Bytes.substr(0, Size))) << Size;
  EXPECT_FALSE(decode<CodecSample>(Bytes + "x"));
}

TEST(Codec, RejectsACountThatTheBytesCannotHold) {
  EXPECT_FALSE(decode<std::vector<unsigned>>(encode(uint64_t{1} << 60)));
}

} // namespace
} // namespace cutidy
