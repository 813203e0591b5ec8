#include "tool/lsp/backend/FileStamp.h"
#include "tool/project/Database.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace fs = llvm::sys::fs;

namespace cutidy::lsp {

FileStamp FileStamp::of(llvm::StringRef Path) {
  fs::file_status Status;
  if (fs::status(Path, Status))
    return {Path.str(), ""};
  if (fs::is_directory(Status)) {
    std::string Database = findDatabase(Path);
    return {Path.str(),
            fs::is_regular_file(Database) ? Database + of(Database).State : ""};
  }
  return {Path.str(),
          llvm::formatv(
              " {0} {1}", Status.getSize(),
              Status.getLastModificationTime().time_since_epoch().count())};
}

} // namespace cutidy::lsp
