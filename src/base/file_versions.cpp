#include "base/file_versions.h"

#include <uv.h>

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "base/failure.h"

namespace lacquer {
namespace fs = std::filesystem;
namespace {

/// Files are stamped from the kernel's coarse clock, so two writes this close may get the same time.
constexpr std::chrono::milliseconds clock_tick{10};

std::uint64_t digest_of_names(const fs::path& folder) {
  std::uint64_t digest = 1;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator(); each.increment(error))
    if (const std::string name = each->path().filename().string(); !name.starts_with('.'))
      digest += std::hash<std::string>()(name);
  return digest;
}

bool stops_short(std::string_view now, std::string_view before) {
  return (now.size() < before.size() && before.starts_with(now)) || (before.ends_with('\n') && !now.ends_with('\n'));
}

}  // namespace

FileStamp stamp_of(const std::string& path) {
  uv_fs_t request;
  const bool exists = uv_fs_stat(nullptr, &request, path.c_str(), nullptr) == 0;
  const uv_stat_t status = request.statbuf;
  uv_fs_req_cleanup(&request);
  if (!exists) return {};
  if ((status.st_mode & S_IFMT) == S_IFDIR) return {.identity = digest_of_names(path)};
  return {status.st_ino, status.st_size,
          std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec)};
}

void FileVersions::add(const std::string& path) {
  if (versions_.contains(path)) return;
  const FileStamp stamp = stamp_of(path);
  // A time in the future comes from another machine's clock, and says nothing.
  const bool recent = stamp.changed >= began_.time_since_epoch() - clock_tick &&
                      stamp.changed <= std::chrono::system_clock::now().time_since_epoch();
  versions_[path] = {stamp, !recent};
}

void FileVersions::add_opaque(const std::string& path) {
  add(path);
  versions_[path].opaque = true;
}

SourceRef FileVersions::read_source(const std::string& path, std::size_t max_bytes) {
  add(path);
  return versions_[path].source = lacquer::read_source(path, max_bytes);
}

std::vector<std::string> FileVersions::paths() const {
  return std::views::keys(versions_) | std::ranges::to<std::vector>();
}

FileStamps FileVersions::changes() const {
  FileStamps changed;
  for (const auto& [path, version] : versions_)
    if (const FileStamp now = stamp_of(path); now != version.stamp || !version.certain) changed[path] = now;
  return changed;
}

bool FileVersions::may_be_unfinished(const FileStamps& changed) const {
  return std::ranges::any_of(changed, [&](const auto& change) {
    const auto& [path, now] = change;
    const auto known = versions_.find(path);
    if (known == versions_.end() || now == known->second.stamp) return false;
    const Version& before = known->second;
    if (before.opaque || (now.size == 0 && before.stamp.size > 0)) return true;
    const auto is_cut = [&] { return stops_short(lacquer::read_source(path)->text, before.source->text); };
    return before.source && capture(is_cut).value_or(false);
  });
}

}  // namespace lacquer
