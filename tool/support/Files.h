// Helpers for paths, and for reading files that may be huge, malformed or
// wrongly encoded.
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

/// Whether \p Bytes look like UTF-16 or UTF-32, which no compiler for Linux
/// reads.
bool isWideText(llvm::StringRef Bytes);
constexpr llvm::StringLiteral WideTextAdvice =
    "it is UTF-16 or UTF-32; save it as UTF-8";

/// Returns the bytes of a regular file of at most \p Limit bytes. An error
/// gives the cause, but not the file's name. Only a short-lived process should
/// set \p MayMap, since it crashes if the mapped file shrinks.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readBytes(llvm::vfs::FileSystem &Files, const llvm::Twine &Path, uint64_t Limit,
          bool MayMap = false);

/// Like readBytes, but returns UTF-8 without a byte order mark, and an error
/// names the file as well as the cause.
llvm::Expected<std::string>
readText(llvm::StringRef Path, uint64_t Limit,
         llvm::vfs::FileSystem &Files = *llvm::vfs::getRealFileSystem());

/// Like llvm::json::parse, but rejects nesting that could overflow the stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

/// Makes \p Path absolute against \p Folder, or else against the working
/// directory. Symbolic links are resolved only if the path has a "..".
std::string absolutePath(const llvm::Twine &Path, llvm::StringRef Folder = "");

/// Resolves the symbolic links in the part of \p Path that exists.
std::string realPath(const llvm::Twine &Path);

/// Whether \p Path is \p Folder or lies below it. This only compares strings.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// Returns the deepest folder that contains both \p Folder and \p Path.
llvm::StringRef commonFolder(llvm::StringRef Folder, llvm::StringRef Path);

/// Whether the text \p List has a path that ends in the name of \p File.
bool namesFile(llvm::StringRef List, llvm::StringRef File);

} // namespace cutidy
