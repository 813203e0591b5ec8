#include "checks/platform/Platform.h"
#include "checks/platform/Cuda.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/STLForwardCompat.h"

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

llvm::ArrayRef<const Platform *> platforms() {
  static const Platform *const Table[] = {&cudaPlatform()};
  return Table;
}

const Platform &platform(PlatformId Id) {
  return *platforms()[llvm::to_underlying(Id)];
}

const Platform &defaultPlatform() { return platform(PlatformId::Cuda); }

} // namespace cutidy
