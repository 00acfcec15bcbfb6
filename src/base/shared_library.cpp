#include "base/shared_library.h"

#include <uv.h>

#include <algorithm>
#include <cstring>
#include <random>

#ifdef __ELF__
#include <dlfcn.h>
#include <link.h>
#endif

#include "base/failure.h"
#include "base/files.h"

namespace lacquer {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_library_bytes = std::size_t{256} << 20;

/// A file in the temporary folder. Its name is new, or the loader would hand back the library that it has already.
struct PrivateCopy {
  PrivateCopy(const fs::path& original, std::string_view bytes) {
    std::error_code error;
    const fs::path folder = fs::temp_directory_path(error);
    if (error) fail_in(Code::io, original.string(), fmt::format("there is no temporary folder: {}", error.message()));
    std::random_device random;
    path = (folder / fmt::format("lacquer-{:08x}{:08x}-{}", random(), random(), original.filename().string())).string();
    write_file(path, bytes);
  }

  ~PrivateCopy() {
    std::error_code ignored;
    fs::remove(path, ignored);
  }

  std::string path;
};

[[noreturn]] void refuse(const std::string& path, const PrivateCopy& copy, std::string_view reason) {
  if (reason.starts_with(copy.path + ": ")) reason.remove_prefix(copy.path.size() + 2);
  fail_in(Code::io, path, fmt::format("cannot load the library: {}", reason));
}

#ifdef __ELF__

/// Whether the file reaches the section table that linkers end it with, and that table is filled in.
bool is_whole(std::string_view bytes) {
  ElfW(Ehdr) header{};
  if (bytes.size() < sizeof header) return false;
  std::memcpy(&header, bytes.data(), sizeof header);
  const std::size_t table_bytes = std::size_t{header.e_shnum} * header.e_shentsize;
  if (table_bytes == 0 || header.e_shoff > bytes.size() || table_bytes > bytes.size() - header.e_shoff) return false;
  return bytes.substr(header.e_shoff + table_bytes - header.e_shentsize, header.e_shentsize).find_first_not_of('\0') !=
         std::string_view::npos;
}

/// ELF loaders end the process on a file that is cut short, and libuv's lazy binding does on the first call to a
/// function that nothing defines. This finds both, and holds the library for libuv to open.
std::shared_ptr<void> vet(const std::string& path, const PrivateCopy& copy, std::string_view bytes) {
  if (!bytes.starts_with(ELFMAG) || !is_whole(bytes))
    fail_in(Code::syntax, path, "the file is not a complete shared library", "build it with `cc -shared -fPIC`");
  void* bound = dlopen(copy.path.c_str(), RTLD_NOW);
  if (!bound) refuse(path, copy, dlerror());
  return {bound, dlclose};
}

#else

std::shared_ptr<void> vet(const std::string&, const PrivateCopy&, std::string_view) { return nullptr; }

#endif

}  // namespace

struct SharedLibrary::Handle {
  ~Handle() { uv_dlclose(&library); }

  uv_lib_t library{};
};

SharedLibrary::SharedLibrary(const std::string& path) : handle_(std::make_unique<Handle>()) {
  const std::string bytes = read_file(path, max_library_bytes);
  const PrivateCopy copy(path, bytes);
  const std::shared_ptr<void> held = vet(path, copy, bytes);
  if (uv_dlopen(copy.path.c_str(), &handle_->library) != 0) refuse(path, copy, uv_dlerror(&handle_->library));
}

SharedLibrary::~SharedLibrary() = default;

void* SharedLibrary::find(const char* symbol) const {
  void* address = nullptr;
  return uv_dlsym(&handle_->library, symbol, &address) == 0 ? address : nullptr;
}

}  // namespace lacquer
