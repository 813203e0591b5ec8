#include "tool/support/CacheStore.h"
#include "tool/support/AtomicWrite.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <sys/mman.h>

using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace cutidy {

Blob Blob::copyOf(StringRef Bytes) {
  Blob Copy;
  if (int File = memfd_create("cutidy", MFD_CLOEXEC); File >= 0) {
    llvm::raw_fd_ostream Out(File, /*shouldClose=*/true);
    Out << Bytes;
    if (!flushStream(Out))
      if (auto Mapped = llvm::MemoryBuffer::getOpenFile(
              File, "", Bytes.size(), /*RequiresNullTerminator=*/false))
        Copy.Mapping = std::move(*Mapped);
  }
  if (!Copy.Mapping)
    Copy.Mapping = llvm::MemoryBuffer::getMemBufferCopy(Bytes);
  Copy.Bytes = Copy.Mapping->getBuffer();
  return Copy;
}

static auto mapFile(const llvm::Twine &Path) {
  return llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/false);
}

/// Returns the hash of this program that the linker has stored in it.
static std::string describeBuild() {
  auto Program = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile("/proc/self/exe"));
  return CUTIDY_VERSION + clang::getClangFullVersion() +
         (Program ? llvm::toHex(llvm::object::getBuildID(Program->getBinary()))
                  : "");
}

static uint64_t checksum(StringRef Name, StringRef Bytes) {
  return llvm::xxh3_64bits(Name) ^ llvm::xxh3_64bits(Bytes);
}

CacheStore::CacheStore(std::string Folder, unsigned MaxMegabytes,
                       StringRef Environment)
    : Folder(std::move(Folder)), MaxMegabytes(MaxMegabytes),
      KeyPrefix(describeBuild() + Environment.str()) {}

std::string CacheStore::defaultFolder() {
  llvm::SmallString<256> Caches;
  return llvm::sys::path::cache_directory(Caches) ? (Caches + "/cutidy").str()
                                                  : "";
}

std::string CacheStore::fileNameFor(StringRef Key) const {
  llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef((KeyPrefix + Key).str()));
  // pruneCache touches only files with this prefix.
  return "llvmcache-" + llvm::utohexstr(Hash.high64, true, 16) +
         llvm::utohexstr(Hash.low64, true, 16);
}

std::optional<Blob> CacheStore::get(StringRef Key) const {
  std::string Name = fileNameFor(Key);
  auto File = mapFile(Folder + "/" + Name);
  if (!File || (*File)->getBufferSize() < sizeof(uint64_t))
    return std::nullopt;
  StringRef Bytes = (*File)->getBuffer().drop_back(sizeof(uint64_t));
  if (llvm::support::endian::read64le(Bytes.end()) != checksum(Name, Bytes))
    return std::nullopt;
  return Blob{std::move(*File), Bytes};
}

void CacheStore::put(StringRef Key, StringRef Bytes) {
  std::string Name = fileNameFor(Key), Checksum(sizeof(uint64_t), '\0');
  llvm::support::endian::write64le(Checksum.data(), checksum(Name, Bytes));
  std::error_code Failure;
  if (!HasGrown)
    Failure = fs::create_directories(Folder);
  if (!Failure)
    Failure = writeFileAtomically(Folder + "/" + Name, {Bytes, Checksum});
  if (Failure)
    Problem =
        "can't write to the cache in " + Folder + ": " + Failure.message();
  else
    HasGrown = true;
}

void CacheStore::trim() {
  if (!std::exchange(HasGrown, false))
    return;
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = uint64_t{MaxMegabytes} << 20;
  llvm::pruneCache(Folder, Policy);
}

} // namespace cutidy
