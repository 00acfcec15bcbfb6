#include "media/file_format.h"

#include <algorithm>

#include "base/failure.h"
#include "base/text.h"

namespace lacquer::media {
namespace {

using enum FileFormat;

struct Extension {
  std::string_view name;
  FileFormat format;
};

constexpr Extension writable[] = {
    {".png", png},   {".jpg", jpeg}, {".jpeg", jpeg},    {".webp", webp}, {".tif", tiff},
    {".tiff", tiff}, {".exr", exr},  {".hdr", radiance}, {".gif", gif},   {".mp4", mp4},
    {".m4v", mp4},   {".mov", mov},  {".mkv", mkv},      {".webm", webm},
};
constexpr std::string_view other_videos[] = {".3gp", ".avi", ".flv", ".m2ts", ".mpeg",
                                             ".mpg", ".mts", ".mxf", ".ogv",  ".wmv"};

std::optional<FileFormat> format_of(std::string_view extension) {
  const auto* found = std::ranges::find(writable, extension, &Extension::name);
  return found == std::end(writable) ? std::nullopt : std::optional(found->format);
}

}  // namespace

const char* library_name(FileFormat format) {
  constexpr const char* names[] = {"png", "jpeg", "webp", "tiff",     "openexr", "hdr",
                                   "gif", "mp4",  "mov",  "matroska", "webm"};
  return names[std::to_underlying(format)];
}

FileKind file_kind(const std::filesystem::path& path) {
  const std::string extension = to_lower(path.extension().string());
  if (const auto format = format_of(extension)) return is_video(*format) ? FileKind::video : FileKind::image;
  return std::ranges::contains(other_videos, extension) ? FileKind::video : FileKind::other;
}

FileFormat format_to_write(const std::filesystem::path& path) {
  const std::string extension = path.extension().string();
  if (const auto format = format_of(to_lower(extension))) return *format;
  std::vector<std::string> known;
  for (const Extension& row : writable) known.emplace_back(row.name);
  fail_in(Code::unsupported, path.string(),
          extension.empty() ? "the name has no extension to tell which format to write"
                            : fmt::format("cannot write '{}' files", extension),
          "use one of " + join(known));
}

void fail_damaged(const std::string& file, std::string_view cause) {
  cause = trim(cause.substr(0, cause.find('\n')));
  fail_in(Code::syntax, file, fmt::format("the file is damaged or cut short{}{}", cause.empty() ? "" : ": ", cause));
}

Size checked_size(std::int64_t width, std::int64_t height, const std::string& file) {
  if (width < 1 || height < 1) fail_in(Code::bad_value, file, "the picture has no pixels");
  if (width > max_side || height > max_side || std::cmp_greater(width * height, max_pixels)) {
    fail_in(Code::limit, file,
            fmt::format("the picture is {}x{}; the limit is {} pixels a side and {} in all", width, height, max_side,
                        max_pixels));
  }
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

}  // namespace lacquer::media
