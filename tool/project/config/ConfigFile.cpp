#include "tool/project/config/ConfigFile.h"
#include "checks/fixes/IncludeInsertion.h"
#include "checks/platform/Libraries.h"
#include "checks/source/LineTable.h"
#include "tool/support/Files.h"
#include "tool/support/Suggestion.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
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
    // An alias's own range is that of the token after it.
    if (const auto *Alias = llvm::dyn_cast<yaml::AliasNode>(&Value))
      fail(llvm::SMLoc::getFromPointer(Alias->getName().begin()),
           "a value that begins with * needs quotes");
    else
      fail(Value, "expected a single value");
    return std::nullopt;
  }

  void readDocument(yaml::Node *Root) {
    if (Root)
      readMap(*Root, std::bind_front(&ConfigReader::readEntry, this));
  }

  void
  readMap(yaml::Node &Node,
          llvm::function_ref<void(StringRef, const yaml::Node &, yaml::Node &)>
              Read) {
    if (llvm::isa<yaml::NullNode>(Node))
      return;
    auto *Map = llvm::dyn_cast<yaml::MappingNode>(&Node);
    if (!Map)
      return fail(Node, "expected lines of the form 'key: value'");
    for (yaml::KeyValueNode &Entry : *Map) {
      yaml::Node *Key = Entry.getKey();
      if (std::optional<std::string> Name = Key ? textOf(*Key) : std::nullopt)
        if (yaml::Node *Value = Entry.getValue())
          Read(*Name, *Key, *Value);
      if (!Problem.empty())
        return;
    }
  }

  void readEntry(StringRef Name, const yaml::Node &Key, yaml::Node &Value) {
    if (!SeenKeys.insert(Name).second)
      return fail(Key, "the key '" + Name + "' is given twice");
    if (Name == "version")
      return readVersion(Value);
    if (Name == "inherit")
      return readInherit(Value);
    if (Name == "fix-with")
      return readMap(Value, std::bind_front(&ConfigReader::readFixWith, this));
    const ConfigKey *Field = findConfigKey(Name);
    if (!Field) {
      std::vector<ConfigKey> ValidKeys = allConfigKeys();
      ValidKeys.insert(ValidKeys.end(),
                       {{"version"}, {"inherit"}, {"fix-with"}});
      return fail(Key, "unknown key '" + Name + "'; did you mean '" +
                           nearestName(Name, ValidKeys) + "'?");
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

  /// The flags of one configuration may be a list themselves.
  std::optional<std::string> wordsOf(yaml::Node &Value) {
    auto *List = llvm::dyn_cast<yaml::SequenceNode>(&Value);
    if (!List)
      return textOf(Value);
    std::string Words;
    for (yaml::Node &Item : *List) {
      Words += " " + textOf(Item).value_or("");
      if (!Problem.empty())
        return std::nullopt;
    }
    return Words;
  }

  void readValue(const ConfigKey &Field, yaml::Node &Value) {
    if (llvm::isa<yaml::NullNode>(Value))
      return;
    if (std::optional<std::string> Text =
            Field.Name == "configurations" ? wordsOf(Value) : textOf(Value))
      if (llvm::Error Failure = Field.Set(Result.Values, *Text,
                                          llvm::sys::path::parent_path(Path)))
        fail(Value, llvm::toString(std::move(Failure)));
  }

  void readFixWith(StringRef Name, const yaml::Node &Key, yaml::Node &Checks) {
    auto ValidKeys =
        llvm::map_to_vector(knownLibraries(), std::mem_fn(&Library::Key));
    if (!llvm::is_contained(ValidKeys, Name) &&
        !llvm::is_contained(Result.Values.StatusTypes, Name))
      return fail(Key, "unknown library '" + Name + "'; use " +
                           llvm::join(ValidKeys, ", ") +
                           ", or a type that status-types names above");
    NamedChecks Named{.Library = Name.str()};
    readMap(
        Checks, [&](StringRef Role, const yaml::Node &At, yaml::Node &Value) {
          std::string *Field = llvm::StringSwitch<std::string *>(Role)
                                   .Case("check", &Named.Check)
                                   .Case("report", &Named.Report)
                                   .Case("check-launch", &Named.CheckLaunch)
                                   .Case("report-launch", &Named.ReportLaunch)
                                   .Case("header", &Named.Header)
                                   .Default(nullptr);
          if (!Field)
            return fail(At, "unknown key '" + Role +
                                "'; use check, report, check-launch, "
                                "report-launch or header");
          *Field = textOf(Value).value_or("");
        });
    if (!Named.Header.empty() && !isIncludeSpelling(Named.Header))
      Named.Header =
          absolutePath(Named.Header, llvm::sys::path::parent_path(Path));
    Result.Values.FixWith.push_back(std::move(Named));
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
  llvm::StringSet<> SeenKeys;
  ConfigFile Result;
  std::string Problem;
};

} // namespace

llvm::Expected<ConfigFile> parseConfigFile(StringRef Text, StringRef Path) {
  std::string Utf8;
  llvm::ArrayRef<char> Bytes(Text.data(), Text.size());
  if (!llvm::hasUTF16ByteOrderMark(Bytes))
    Utf8 = Text;
  else if (!llvm::convertUTF16ToUTF8String(Bytes, Utf8))
    return llvm::createStringError(Path + ": broken UTF-16; save it as UTF-8");
  Utf8 = llvm::join(llvm::split(Utf8, "\r\n"), "\n");
  llvm::replace(Utf8, '\r', '\n');
  Text = Utf8;
  Text.consume_front(ByteOrderMark);
  llvm::Expected<ConfigFile> File = ConfigReader(Text, Path).read();
  if (!File && !llvm::json::isUTF8(Text))
    return llvm::createStringError(
        llvm::toString(File.takeError()) +
        "; the file is not UTF-8, so save it as that");
  return File;
}

} // namespace cutidy
