// Reading the files and paths that come from outside.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <cstdint>
#include <string>

namespace cutidy {

constexpr uint64_t MiB = uint64_t{1} << 20;
constexpr uint64_t MaxSourceSize = 64 * MiB;

/// UTF-16 or UTF-32, which no compiler for Linux reads.
bool isWideText(llvm::StringRef Bytes);
constexpr llvm::StringLiteral WideTextAdvice =
    "it is UTF-16 or UTF-32; save it as UTF-8";

/// Returns the bytes of a regular file of at most \p Limit bytes. An error
/// gives the cause, but not the file's name. Only a short-lived process should
/// pass
/// \p MayMap, since it crashes if the mapped file shrinks.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readBytes(llvm::vfs::FileSystem &Files, const llvm::Twine &Path, uint64_t Limit,
          bool MayMap = false);

/// Returns the text of such a file as UTF-8 without a byte order mark. An error
/// names the file and the cause.
llvm::Expected<std::string>
readText(llvm::StringRef Path, uint64_t Limit,
         llvm::vfs::FileSystem &Files = *llvm::vfs::getRealFileSystem());

/// Refuses what is nested too deeply for LLVM's parser.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

/// \p Path as seen from \p Folder, or from the working directory. Links stay.
std::string absolutePath(const llvm::Twine &Path, llvm::StringRef Folder = "");

/// With links resolved, as far as the path exists.
std::string realPath(const llvm::Twine &Path);

/// Whether \p Path is \p Folder or lies below it, by their spelling.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder within which both lie.
llvm::StringRef commonFolder(llvm::StringRef Folder, llvm::StringRef Path);

} // namespace cutidy
