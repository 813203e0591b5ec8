#include "checks/platform/Platform.h"
#include "checks/platform/Cuda.h"
#include "checks/platform/Hip.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/STLForwardCompat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cutidy {

void DeviceOptions::addArchitecture(unsigned Number) {
  if (!llvm::is_contained(Architectures, Number))
    Architectures.insert(llvm::lower_bound(Architectures, Number), Number);
}

void DeviceOptions::setMacro(llvm::StringRef Name, bool IsDefined) {
  llvm::erase(Macros, Name);
  if (IsDefined)
    Macros.insert(llvm::lower_bound(Macros, Name), Name.str());
}

bool Platform::isNamedIn(llvm::StringRef Macro) const {
  return llvm::any_of(llvm::split(Macro, '_'), [&](llvm::StringRef Word) {
    return llvm::any_of(MacroWords, [&](llvm::StringRef Own) {
      return Word.starts_with_insensitive(Own);
    });
  });
}

llvm::ArrayRef<const Platform *> platforms() {
  static const Platform *const Table[] = {&cudaPlatform(), &hipPlatform()};
  return Table;
}

const Platform &platform(PlatformId Id) {
  return *platforms()[llvm::to_underlying(Id)];
}

const Platform &defaultPlatform() { return platform(PlatformId::Cuda); }

const Platform *platformOfExtension(llvm::StringRef Path) {
  std::string Extension = llvm::sys::path::extension(Path).lower();
  for (const Platform *Gpu : platforms())
    if (!Extension.empty() && (Extension == Gpu->Language.SourceExtension ||
                               Extension == Gpu->Language.HeaderExtension))
      return Gpu;
  return nullptr;
}

bool isLastErrorFunction(llvm::StringRef Name) {
  return llvm::any_of(platforms(), [&](const Platform *Gpu) {
    return Name == Gpu->GetLastError || Name == Gpu->PeekLastError;
  });
}

const Platform *platformOfHeader(llvm::StringRef Header) {
  for (const Library &Lib : knownLibraries()) {
    // The prefix has to be a whole word, as in cublas_v2.h and cublasLt.h.
    llvm::StringRef Rest = Header;
    if (Lib.Gpu && Lib.Kind != LibraryKind::Driver &&
        Rest.consume_front(Lib.Prefix.rtrim('_')) && !Rest.empty() &&
        !llvm::isLower(Rest.front()))
      return &platform(*Lib.Gpu);
  }
  return nullptr;
}

bool isLauncherName(llvm::StringRef Name) {
  return llvm::any_of(platforms(), [&](const Platform *Gpu) {
    return llvm::is_contained(Gpu->Language.Launchers, Name);
  });
}

const Platform *platformSelectedBy(llvm::StringRef Macro) {
  for (const Platform *Gpu : platforms())
    if (llvm::is_contained(Gpu->Compiler.SelectingMacros, Macro))
      return Gpu;
  return nullptr;
}

bool isReservedMacro(llvm::StringRef Macro) {
  if (!Macro.starts_with("_"))
    return false;
  auto Has = [&](llvm::StringRef Word) { return Macro.contains(Word); };
  bool NamesGpu =
      Has("GPU") || llvm::any_of(platforms(), [&](const Platform *Gpu) {
        return llvm::any_of(Gpu->MacroWords, Has);
      });
  return !NamesGpu || Macro.starts_with("__") || Macro.ends_with("_");
}

} // namespace cutidy
