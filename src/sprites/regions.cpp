#include "sprites/regions.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "effects/text_files.h"
#include "sprites/knobs.h"

namespace lacquer::sprites {
namespace {

constexpr int max_frames = 4096;

/// Each character, of however many bytes.
auto characters_of(std::string_view text) {
  return text | std::views::chunk_by([](char, char next) { return !starts_code_point(next); }) |
         std::views::transform([](auto bytes) { return std::string_view(bytes); });
}

using Legend = std::map<std::string, std::vector<const Region*>, std::less<>>;

Legend read_legend(const Field& table, const Regions& regions) {
  Legend legend;
  for (const Field& entry : table.members()) {
    if (std::ranges::distance(characters_of(entry.key())) != 1)
      fail(Code::bad_value, entry.where_key(), "a key of the legend is one character");
    if (!entry.is_array())
      legend[entry.key()].push_back(&regions.named(entry));
    else
      for (const Field& name : entry.items()) legend[entry.key()].push_back(&regions.named(name));
  }
  if (legend.empty()) table.refuse("a table of characters and regions");
  return legend;
}

/// The same for a cell every time, with no pattern to see.
std::uint32_t scatter(std::uint32_t column, std::uint32_t row) {
  const std::uint32_t mixed = column * 0x9e3779b1 + row * 0x85ebca77;
  return ((mixed ^ mixed >> 15) * 0x2c1b3c6d) >> 16;
}

}  // namespace

Regions::Regions(const std::vector<Field>& atlases, const Library& library, Assets& assets) {
  for (Field table : atlases) {
    if (const auto file = table.find("file")) {
      table.allow_only({"file"}, " (with `file`, the rest is in that file)");
      const SourceRef source = cached_text(library, file->path());
      assets.push_back(source);
      table = parse_toml(source);
    }
    table.allow_only({"image", "regions"});
    const ImageRef atlas = unwrap(library.image(table.at("image").path()), table.at("image").where());
    assets.push_back(atlas);
    for (const Field& field : table.at("regions").members()) add(field, atlas);
  }
}

void Regions::add(const Field& field, const ImageRef& atlas) {
  const Field rect = field.is_table() ? field.at("rect") : field;
  if (!rect.is_array() || rect.items().size() != 4) rect.refuse("[x, y, width, height]");
  const auto number = [items = rect.items()](int index) {
    return static_cast<std::uint16_t>(items[index].integer(index < 2 ? 0 : 1, max_image_side));
  };
  Troupe::Member member{.sprite = {.region = {number(0), number(1), number(2), number(3)}}};
  if (field.is_table()) {
    field.allow_only({"rect", "pivot", "frames", "fps"});
    if (const auto pivot = field.find("pivot")) member.sprite.pivot = read_pair(*pivot);
    if (const auto frames = field.find("frames")) member.frames = frames->integer(1, max_frames);
    member.fps = field.has("fps") ? static_cast<float>(field.at("fps").number(0, 1000)) : 8;
  }
  const auto [x, y, width, height] = member.sprite.region;
  if (std::cmp_greater(x + width * member.frames, atlas->size.width) ||
      std::cmp_greater(y + height, atlas->size.height))
    fail(
        Code::bad_value, rect.where(),
        fmt::format("'{}' goes outside its atlas, which is {}x{}", field.key(), atlas->size.width, atlas->size.height));
  if (!regions_.emplace(field.key(), Region{atlas, member}).second)
    fail(Code::bad_value, field.where_key(), fmt::format("there is already a region '{}'", field.key()));
}

const Region& Regions::named(const Field& name) const {
  if (const auto found = regions_.find(name.string()); found != regions_.end()) return found->second;
  fail(Code::unknown_name, name.where(), fmt::format("no atlas has a region '{}'", name.string()),
       suggest(name.string(), std::ranges::to<std::vector>(std::views::keys(regions_))));
}

std::vector<Troupe> read_tile_map(const Field& table, const Regions& regions) {
  table.allow_only({"legend", "rows", "tile", "position", "layer"});
  const Legend legend = read_legend(table.at("legend"), regions);
  const AtlasRect first = legend.begin()->second[0]->member.sprite.region;
  const Vec2 step = table.has("tile") ? read_pair(table.at("tile")) : Vec2{1.0f * first.width, 1.0f * first.height};
  const Vec2 origin = table.has("position") ? read_pair(table.at("position")) : Vec2{};
  const int layer = table.has("layer") ? table.at("layer").integer() : 0;

  std::vector<Troupe> troupes;
  const auto place = [&](const Region& region, float column, float row) {
    auto troupe = std::ranges::find(troupes, region.atlas, &Troupe::atlas);
    if (troupe == troupes.end())
      troupe = troupes.insert(troupe, {.atlas = region.atlas, .layer = layer, .is_ground = true});
    Sprite& sprite = troupe->members.emplace_back(region.member).sprite;
    sprite.position = {origin[0] + column * step[0], origin[1] + row * step[1]};
    sprite.pivot = {};
  };
  for (const auto& [row, line] : std::views::enumerate(table.at("rows").items())) {
    for (const auto& [column, character] : std::views::enumerate(characters_of(line.string()))) {
      const auto choices = legend.find(character);
      if (choices == legend.end() && character == " ") continue;
      if (choices == legend.end())
        fail(Code::unknown_name, line.where(), fmt::format("the legend has no '{}'", character),
             "a space is an empty cell");
      place(*choices->second[scatter(column, row) % choices->second.size()], static_cast<float>(column),
            static_cast<float>(row));
    }
  }
  return troupes;
}

}  // namespace lacquer::sprites
