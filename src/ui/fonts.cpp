#include "ui/fonts.h"

#include <lacquer/installation.h>
#include <plutovg.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"
#include "ui/limits.h"

namespace lacquer::ui {
namespace {

/// plutovg trusts a font's table of contents, so a file that was cut short must not reach it.
bool holds_its_tables(std::string_view bytes) {
  const auto number = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (const char byte : bytes.substr(std::min(at, bytes.size()), size))
      value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  };
  const std::size_t start = bytes.starts_with("ttcf") ? number(12, 4) : 0;
  const std::size_t first = start + 12, end = first + 16 * number(start + 4, 2);
  for (std::size_t record = first; record < end; record += 16)
    if (number(record + 8, 4) + number(record + 12, 4) > bytes.size()) return false;
  return end <= bytes.size();
}

Font read_font(const std::string& path, const Location& where, std::string_view hint_if_unreadable) {
  Result<std::string> read = capture([&] { return read_file(path, max_font_bytes); });
  if (!read)
    fail(read.error().code, where, fmt::format("{}: {}", path, read.error().message), std::string(hint_if_unreadable));
  const auto bytes = std::make_shared<const std::string>(*std::move(read));
  plutovg_font_face_t* face = holds_its_tables(*bytes)
                                  ? plutovg_font_face_load_from_data(bytes->data(), bytes->size(), 0, nullptr, nullptr)
                                  : nullptr;
  if (!face) fail(Code::syntax, where, fmt::format("{} is not a whole TrueType or OpenType font", path));
  return {face, [bytes](plutovg_font_face_t* owned) { plutovg_font_face_destroy(owned); }};
}

}  // namespace

Fonts::Fonts() {
  const std::string folder = find_installed("share/lacquer/fonts", LACQUER_FONT_FOLDER).string();
  const auto member = [&](double weight, std::string_view name) {
    return Member{weight, fmt::format("{}/{}.ttf", folder, name)};
  };
  families_["sans"] = {member(400, "Ubuntu-R"), member(300, "Ubuntu-L"), member(700, "Ubuntu-B"),
                       member(500, "Ubuntu-M")};
  families_["mono"] = {member(400, "UbuntuMono-R"), member(700, "UbuntuMono-B")};
}

void Fonts::add(const std::string& family, const std::string& path, const Location& where) {
  families_[to_lower(family)] = {{400, path, read_font(path, where, "")}};
}

Font Fonts::find(const std::string& family, double weight, const Location& where) {
  const auto found = families_.find(to_lower(family));
  if (found == families_.end())
    fail(Code::unknown_name, where, fmt::format("there is no font '{}'", family),
         suggest(family, std::ranges::to<std::vector>(std::views::keys(families_))));
  Member& nearest =
      *std::ranges::min_element(found->second, {}, [&](const Member& each) { return std::abs(each.weight - weight); });
  if (!nearest.font)
    nearest.font = read_font(nearest.path, where, R"(name a font of your own: "fonts": {"sans": "FILE.ttf"})");
  return nearest.font;
}

}  // namespace lacquer::ui
