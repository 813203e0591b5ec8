#include "tool/config/ConfigFile.h"
#include "tool/config/Suggestion.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include <optional>
#include <string>
#include <vector>

using llvm::StringRef;
namespace yaml = llvm::yaml;

namespace cutidy {
namespace {

constexpr unsigned FormatVersion = 1;

/// Stops at the first problem, since YAML's parser can't skip a half-read node.
class ConfigReader {
public:
  ConfigReader(StringRef Text, StringRef Path)
      : Path(Path), Stream(Text, Sources) {
    Sources.setDiagHandler(
        [](const llvm::SMDiagnostic &Syntax, void *Self) {
          static_cast<ConfigReader *>(Self)->fail(
              Syntax.getLoc(), "malformed YAML: " + Syntax.getMessage());
        },
        this);
  }

  llvm::Expected<ConfigFile> read() {
    for (yaml::Document &Document : Stream) {
      readDocument(Document.getRoot());
      if (!Problem.empty())
        break;
    }
    if (!Problem.empty())
      return llvm::createStringError(Problem);
    return std::move(Result);
  }

private:
  void fail(llvm::SMLoc Where, const llvm::Twine &Message) {
    if (!Problem.empty())
      return;
    unsigned Line = Sources.FindBufferContainingLoc(Where)
                        ? Sources.FindLineNumber(Where)
                        : 1;
    Problem = (Path + ":" + llvm::Twine(Line) + ": " + Message).str();
  }
  void fail(const yaml::Node &At, const llvm::Twine &Message) {
    fail(At.getSourceRange().Start, Message);
  }

  std::optional<std::string> textOf(const yaml::Node &Value) {
    llvm::SmallString<64> Storage;
    if (const auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(&Value))
      return Scalar->getValue(Storage).str();
    if (const auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(&Value))
      return Block->getValue().str();
    fail(Value, llvm::isa<yaml::AliasNode>(Value)
                    ? "a value that begins with * needs quotes"
                    : "expected a single value");
    return std::nullopt;
  }

  void readDocument(yaml::Node *Root) {
    if (!Root || llvm::isa<yaml::NullNode>(Root))
      return;
    auto *Map = llvm::dyn_cast<yaml::MappingNode>(Root);
    if (!Map)
      return fail(*Root, "expected lines of the form 'key: value'");
    for (yaml::KeyValueNode &Entry : *Map) {
      yaml::Node *Key = Entry.getKey();
      if (std::optional<std::string> Name = Key ? textOf(*Key) : std::nullopt)
        if (yaml::Node *Value = Entry.getValue())
          readEntry(*Name, *Key, *Value);
      if (!Problem.empty())
        return;
    }
  }

  void readEntry(StringRef Name, const yaml::Node &Key, yaml::Node &Value) {
    if (!Keys.insert(Name).second)
      return fail(Key, "the key '" + Name + "' is given twice");
    if (Name == "version")
      return readVersion(Value);
    if (Name == "inherit")
      return readInherit(Value);
    const Preference *Field = findPreference(Name);
    if (!Field) {
      std::vector<Preference> Known = allPreferences();
      Known.insert(Known.end(), {{"version"}, {"inherit"}});
      return fail(Key, "unknown key '" + Name + "'; did you mean '" +
                           nearestName(Name, Known) + "'?");
    }
    auto *List = llvm::dyn_cast<yaml::SequenceNode>(&Value);
    if (!List || !Field->IsList)
      return readValue(*Field, Value);
    for (yaml::Node &Item : *List) {
      readValue(*Field, Item);
      if (!Problem.empty())
        return;
    }
  }

  void readValue(const Preference &Field, const yaml::Node &Value) {
    if (llvm::isa<yaml::NullNode>(Value))
      return;
    if (std::optional<std::string> Text = textOf(Value))
      if (llvm::Error Bad = Field.Set(Result.Values, *Text,
                                      llvm::sys::path::parent_path(Path)))
        fail(Value, llvm::toString(std::move(Bad)));
  }

  void readVersion(const yaml::Node &Value) {
    unsigned Version = 0;
    if (StringRef(textOf(Value).value_or("")).getAsInteger(10, Version) ||
        Version == 0)
      fail(Value, "the version must be " + llvm::Twine(FormatVersion));
    else if (Version > FormatVersion)
      fail(Value, "version " + llvm::Twine(Version) +
                      " needs a newer cutidy; this one reads version " +
                      llvm::Twine(FormatVersion));
  }

  void readInherit(const yaml::Node &Value) {
    if (std::optional<bool> Flag = yaml::parseBool(textOf(Value).value_or("")))
      Result.Inherits = *Flag;
    else
      fail(Value, "expected true or false");
  }

  StringRef Path;
  llvm::SourceMgr Sources;
  yaml::Stream Stream;
  llvm::StringSet<> Keys;
  ConfigFile Result;
  std::string Problem;
};

} // namespace

llvm::Expected<ConfigFile> parseConfigFile(StringRef Text, StringRef Path) {
  std::string Plain;
  llvm::ArrayRef<char> Bytes(Text.data(), Text.size());
  if (!llvm::hasUTF16ByteOrderMark(Bytes))
    Plain = Text;
  else if (!llvm::convertUTF16ToUTF8String(Bytes, Plain))
    return llvm::createStringError(Path + ": broken UTF-16; save it as UTF-8");
  std::erase(Plain, '\r');
  Text = Plain;
  Text.consume_front("\xEF\xBB\xBF");
  return ConfigReader(Text, Path).read();
}

} // namespace cutidy
