// LLVM looks the user up if HOME is not set. A static glibc would load the
// machine's modules for LDAP and the like, which are built for another glibc
// and can crash it.
#include <nss.h>

[[maybe_unused]] static const int Configured =
    __nss_configure_lookup("passwd", "files");
