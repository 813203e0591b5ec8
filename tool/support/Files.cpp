#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"

#include "checks/source/LineTable.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <climits>

using namespace llvm;

namespace cutidy {

bool isWideText(StringRef Bytes) {
  // Without a byte order mark, the zero bytes in the first characters reveal
  // it.
  return hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}) ||
         Bytes.take_front(4).count('\0') >= 2;
}

Expected<std::unique_ptr<MemoryBuffer>> readBytes(vfs::FileSystem &Files,
                                                  const Twine &Path,
                                                  uint64_t Limit, bool MayMap) {
  ErrorOr<vfs::Status> Status = Files.status(Path);
  if (!Status)
    return errorCodeToError(Status.getError());
  // A pipe or a device may never end.
  if (!Status->isRegularFile())
    return createStringError("it is not a regular file");
  if (Status->getSize() > Limit)
    return createStringError("it is over the limit of " + Twine(Limit / MiB) +
                             " MiB");
  return errorOrToExpected(Files.getBufferForFile(
      Path, /*FileSize=*/-1, /*RequiresNullTerminator=*/true,
      /*IsVolatile=*/!MayMap));
}

Expected<std::string> readText(StringRef Path, uint64_t Limit,
                               vfs::FileSystem &Files) {
  auto MakeError = [&](const Twine &Reason) {
    return createStringError("cannot read '" + Path + "': " + Reason);
  };
  auto Buffer = readBytes(Files, Path, Limit);
  if (!Buffer)
    return MakeError(toString(Buffer.takeError()));

  StringRef Text = (*Buffer)->getBuffer();
  ArrayRef<char> Bytes(Text.data(), Text.size());
  if (hasUTF16ByteOrderMark(Bytes)) {
    std::string Converted;
    if (Bytes.size() % 2 != 0 || !convertUTF16ToUTF8String(Bytes, Converted))
      return MakeError("it is broken UTF-16; save it as UTF-8");
    return Converted;
  }
  if (isWideText(Text))
    return MakeError(WideTextAdvice);
  Text.consume_front(ByteOrderMark);
  return Text.str();
}

constexpr int MaxNesting = 64;

/// The JSON parser recurses, and would overflow the stack.
static bool nestsTooDeeply(StringRef Text) {
  int Depth = 0;
  bool IsInString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxNesting; ++I) {
    char C = Text[I];
    if (C == '"')
      IsInString = !IsInString;
    else if (IsInString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > MaxNesting;
}

Expected<json::Value> parseJson(StringRef Text) {
  if (nestsTooDeeply(Text))
    return createStringError("it nests more than " + Twine(MaxNesting) +
                             " deep");
  return json::parse(Text);
}

std::string absolutePath(const Twine &Path, StringRef Folder) {
  SmallString<256> Result;
  Path.toVector(Result);
  if (!Folder.empty())
    sys::path::make_absolute(Folder, Result);
  else if (sys::fs::make_absolute(Result))
    return Path.str();
  // After a link, ".." is not the folder that the spelling suggests.
  SmallString<256> Resolved;
  if (StringRef(Result).contains("..") && !sys::fs::real_path(Result, Resolved))
    return Resolved.str().str();
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

std::string realPath(const Twine &Path) {
  SmallString<256> Resolved;
  if (!sys::fs::real_path(Path, Resolved))
    return Resolved.str().str();
  std::string FullPath = Path.str();
  StringRef Parent = sys::path::parent_path(FullPath);
  // The system would refuse a longer path.
  if (Parent.empty() || FullPath.size() > PATH_MAX)
    return absolutePath(Path);
  return absolutePath(sys::path::filename(FullPath), realPath(Parent));
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder) &&
         (Path.empty() || Path.front() == '/' || Folder.ends_with("/"));
}

StringRef commonFolder(StringRef Folder, StringRef Path) {
  while (!Folder.empty() && !isWithin(Path, Folder))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

bool namesFile(StringRef List, StringRef File) {
  auto IsInName = [](char Char) {
    return llvm::isAlnum(Char) || Char == '_' || Char == '-' || Char == '*';
  };
  StringRef Name = llvm::sys::path::filename(File);
  for (size_t At = 0; (At = List.find(Name, At)) != StringRef::npos; ++At)
    if (llvm::none_of(List.take_front(At).take_back(), IsInName) &&
        llvm::none_of(List.substr(At + Name.size(), 1), IsInName))
      return true;
  return false;
}

} // namespace cutidy
