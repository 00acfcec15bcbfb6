#include "base/source.h"

#include <algorithm>
#include <stdexcept>

#include "base/embedded.h"
#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"

namespace lacquer {

Location Location::of(std::string_view part) const {
  return {source, static_cast<std::uint32_t>(part.data() - source->text.data()),
          static_cast<std::uint32_t>(part.size())};
}

SourceRef make_source(std::string name, std::string text, bool on_disk, std::size_t max_bytes) {
  if (text.size() > max_bytes) fail_in(Code::limit, name, fmt::format("the text is over {} bytes long", max_bytes));
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    fail_in(Code::syntax, name, "the file is saved as UTF-16", "save it as UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return std::make_shared<const Source>(std::move(name), std::move(text), on_disk);
}

SourceRef read_source(const std::string& path, std::size_t max_bytes) {
  return make_source(path, read_file(path, max_bytes), true, max_bytes);
}

SourceRef embedded_source(std::string_view name) {
  const auto files = embedded_files();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end()) throw std::logic_error(fmt::format("shaders/{} is not embedded", name));
  return make_source(fmt::format("lacquer:{}", name), std::string(file->text));
}

bool is_embedded(const Location& where) {
  return where.source && !where.source->on_disk && where.source->name.starts_with("lacquer:");
}

bool same_place(const Location& a, const Location& b) {
  return a.source && b.source && a.offset == b.offset && a.source->name == b.source->name;
}

Location locate(const SourceRef& source, int line, int column) {
  const std::string& text = source->text;
  std::size_t at = 0;
  for (; line > 1 && at < text.size(); ++at) line -= ends_line(text, at) ? 1 : 0;
  for (; column > 1 && at < text.size() && !ends_line(text, at); --column) {
    do ++at;
    while (at < text.size() && !starts_code_point(text[at]));
  }
  return {source, static_cast<std::uint32_t>(at), 1};
}

}  // namespace lacquer
