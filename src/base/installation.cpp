#include <lacquer/installation.h>
#include <uv.h>

#include <array>

#ifdef __GLIBC__
#include <dlfcn.h>
#include <link.h>
#endif

namespace lacquer {
namespace fs = std::filesystem;
namespace {

/// The shared library or program that this code is in. Empty if the system will not say.
fs::path own_file() {
#ifdef __GLIBC__
  Dl_info info{};
  link_map* module = nullptr;
  if (dladdr1(reinterpret_cast<void*>(&own_file), &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) &&
      module->l_name[0] != '\0')  // A program's is empty.
    return module->l_name;
#endif
  std::array<char, 4096> path{};
  std::size_t size = path.size();
  return uv_exepath(path.data(), &size) == 0 ? path.data() : "";
}

}  // namespace

fs::path find_installed(const fs::path& relative, const fs::path& otherwise) {
  std::error_code error;
  const fs::path own = fs::canonical(own_file(), error);
  const fs::path installed = own.parent_path().parent_path() / relative;
  return !error && fs::exists(installed, error) ? installed : otherwise;
}

}  // namespace lacquer
