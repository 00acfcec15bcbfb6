#include "base/files.h"

#include <lacquer/files.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "base/failure.h"

namespace lacquer {
namespace fs = std::filesystem;
namespace {

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail_in(Code::io, path.string(), fmt::format("cannot read the file: {}", error.message()));
  if (size > max_bytes)
    fail_in(Code::limit, path.string(), fmt::format("the file has {} bytes; the limit is {}", size, max_bytes));

  std::ifstream stream(path, std::ios::binary);
  std::string contents(size, '\0');
  if (!stream || stream.read(contents.data(), static_cast<std::streamsize>(size)).bad())
    fail_in(Code::io, path.string(), fmt::format("cannot read the file: {}", last_error()));
  contents.resize(stream.gcount());
  return contents;
}

PendingFile::PendingFile(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  destination_ = fs::weakly_canonical(path_, error);
  if (error) refuse(error.message());
  const fs::file_status existing = fs::status(destination_, error);
  if (fs::exists(existing)) {
    if (!fs::is_regular_file(existing))
      refuse(fs::is_directory(existing) ? "it is a folder" : "it is not a plain file");
    if (!std::ofstream(destination_, std::ios::app)) refuse(last_error());
  }
  temporary_ =
      destination_.parent_path() / fmt::format(".lacquer-{:08x}{}", std::random_device()(), path_.extension().string());
  if (!std::ofstream(temporary_, std::ios::noreplace)) refuse(last_error());
  if (fs::exists(existing)) fs::permissions(temporary_, existing.permissions(), error);
}

PendingFile::~PendingFile() {
  std::error_code ignored;
  fs::remove(temporary_, ignored);
}

void PendingFile::commit() {
  std::error_code error;
  fs::rename(temporary_, destination_, error);
  if (error) refuse(error.message());
}

void PendingFile::refuse(std::string_view reason) const {
  fail_in(Code::io, path_.string(), fmt::format("cannot write the file: {}", reason));
}

void write_file(const fs::path& path, std::string_view contents) {
  PendingFile file(path);
  std::ofstream stream(file.temporary_path(), std::ios::binary);
  stream << contents;
  stream.close();
  if (!stream) fail_in(Code::io, path.string(), fmt::format("cannot write the file: {}", last_error()));
  file.commit();
}

Result<std::string> load_file(const fs::path& path, std::size_t max_bytes) {
  return capture([&] { return read_file(path, max_bytes); });
}

Result<> save_file(const fs::path& path, std::string_view contents) {
  return capture([&] { write_file(path, contents); });
}

}  // namespace lacquer
