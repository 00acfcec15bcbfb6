#include "testing/files.h"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>

namespace lacquer::testing {
namespace fs = std::filesystem;

fs::path project_path(std::string_view relative) { return fs::path(LACQUER_PROJECT_FOLDER) / relative; }

std::string contents_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

TemporaryFolder::TemporaryFolder() {
  do {
    path_ = fs::temp_directory_path() / fmt::format("lacquer-test-{:08x}", std::random_device()());
  } while (!fs::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::write(std::string_view name, std::string_view contents) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

}  // namespace lacquer::testing
