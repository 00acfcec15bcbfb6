#include <lacquer/stage.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "base/vectors.h"
#include "effects/library_state.h"
#include "effects/look.h"
#include "effects/text_files.h"
#include "sprites/knobs.h"
#include "sprites/regions.h"

namespace lacquer {
namespace {

using namespace sprites;

/// Of phases, angles and intensities.
constexpr double large = 1e6;

float number_in(const Field& table, std::string_view key, float otherwise, double min = -large, double max = large) {
  const std::optional<Field> given = table.find(key);
  return given ? static_cast<float>(given->number(min, max)) : otherwise;
}

/// One use of an entry.
struct Copy {
  Vec2 position;
  float phase;
};

/// At `position`, or at each of `positions`. Each is `stagger` seconds ahead of the one before.
std::vector<Copy> read_copies(const Field& table) {
  if (table.has("position") && table.has("positions"))
    fail(Code::bad_value, table.at("positions").where_key(), "give `position` or `positions`, not both");
  const float phase = number_in(table, "phase", 0), stagger = number_in(table, "stagger", 0);
  if (!table.has("positions")) return {{table.has("position") ? read_pair(table.at("position")) : Vec2{}, phase}};
  std::vector<Copy> copies;
  for (const Field& position : table.at("positions").items()) {
    if (!position.is_array()) position.refuse("a list of [x, y] pairs");
    copies.push_back({read_pair(position), phase + stagger * static_cast<float>(copies.size())});
  }
  return copies;
}

std::array<std::uint8_t, 4> read_tint(const Field& field) {
  const Vec4 color = field.color();
  if (std::ranges::min(color) < 0 || std::ranges::max(color) > 1)
    field.refuse("a colour from 0 to 1", "`intensity` makes it brighter");
  const auto code = [](double share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
  return {code(linear_to_srgb(color[0])), code(linear_to_srgb(color[1])), code(linear_to_srgb(color[2])),
          code(color[3])};
}

/// Over what its region gives it.
void read_appearance(const Field& table, Troupe::Member& member) {
  Sprite& sprite = member.sprite;
  if (const auto size = table.find("size"))
    sprite.scale = to_array(to_glm(read_pair(*size)) / glm::vec2(sprite.region.width, sprite.region.height));
  if (const auto scale = table.find("scale")) sprite.scale = to_array(to_glm(sprite.scale) * to_glm(read_pair(*scale)));
  if (const auto pivot = table.find("pivot")) sprite.pivot = read_pair(*pivot);
  if (const auto tint = table.find("tint")) sprite.tint = read_tint(*tint);
  if (const auto flip = table.find("flip")) {
    const std::size_t axes = flip->one_of({"none", "x", "y", "xy"});
    sprite.flip_x = axes & 1;
    sprite.flip_y = axes & 2;
  }
  sprite.rotation = number_in(table, "rotation", 0);
  sprite.intensity = number_in(table, "intensity", 1, 0);
  member.fps = number_in(table, "fps", member.fps, 0, 1000);
  if (const auto frame = table.find("frame"))
    sprite.region.x += sprite.region.width * frame->integer(0, std::exchange(member.frames, 1) - 1);
}

std::vector<StageLantern> read_lanterns(const Field& table) {
  table.allow_only({"position", "positions", "phase", "stagger", "motion", "radius", "color", "intensity", "flicker"});
  StageLantern each{.flicker = number_in(table, "flicker", 0, 0, 1)};
  if (const auto motion = table.find("motion")) each.motion = read_motion(*motion);
  if (const auto radius = table.find("radius")) each.lantern.radius = read_pair(*radius);
  if (std::ranges::min(each.lantern.radius) <= 0) table.at("radius").refuse("above 0");
  const glm::vec3 color = table.has("color") ? to_glm(table.at("color").color()) : glm::vec4(1);
  each.lantern.light = to_array(color * number_in(table, "intensity", 1, 0, 1000));

  std::vector<StageLantern> lanterns;
  for (const auto& [position, phase] : read_copies(table)) {
    each.lantern.position = position;
    each.phase = phase;
    lanterns.push_back(each);
  }
  return lanterns;
}

class Reader {
 public:
  Reader(const Field& root, const Library& library, Assets& assets)
      : root_(root), library_(library), assets_(assets), regions_(root.entries("atlas"), library, assets) {
    if (const auto list = root.find("shaders"))
      shaders_ = unwrap(load_quad_shaders(list->path(), library), list->where());
    assets.append_range(shaders_);
    shaders_.append_range(builtin_quad_shaders());
  }

  Stage run() {
    Stage stage(library_);
    read_knobs(root_, stage);
    for (const Field& table : root_.entries("tilemap"))
      for (Troupe& troupe : read_tile_map(table, regions_)) add(std::move(troupe), table, stage.scene);
    for (const Field& table : root_.entries("sprite")) add(read_troupe(table), table, stage.scene);
    for (const Field& table : root_.entries("quad")) add(read_quad(table), table, stage.effects);
    for (const Field& table : root_.entries("ui")) add(read_troupe(table, "anchor"), table, stage.ui);

    for (const Field& table : root_.entries("lantern")) {
      if (!root_.has("atmosphere"))
        fail(Code::bad_value, table.where(), "a lantern is part of the atmosphere, and the stage has none",
             "add [atmosphere], with an `ambient` darker than white");
      stage.lanterns.append_range(read_lanterns(table));
    }
    read_entries(root_, stage.grade.effects);
    for (const auto& [entry, phase] : stage.grade.effects.order()) {
      assets_.push_back(entry->effect());
      for (const Entry::Held& held : entry->held()) assets_.push_back(held.image);
    }
    return stage;
  }

 private:
  void add(Troupe troupe, const Field& table, std::vector<Troupe>& troupes) {
    sprites_ += troupe.members.size();
    if (sprites_ > StageFile::max_sprites)
      fail(Code::limit, table.where(), fmt::format("a stage can have {} sprites", StageFile::max_sprites));
    troupes.push_back(std::move(troupe));
  }

  /// `own` are the keys that only this kind of entry has.
  Troupe read_troupe(const Field& table, const auto&... own) const {
    table.allow_only({"region", "position", "positions", "layer", "size", "scale", "pivot", "rotation", "flip", "tint",
                      "intensity", "frame", "fps", "phase", "stagger", "motion", own...});
    if (!table.has("region") && !table.has("size"))
      fail(Code::bad_value, table.where(), "this entry needs a `region`, or a `size` for a plain rectangle");
    Region region = table.has("region") ? regions_.named(table.at("region")) : Region{};
    if (!table.has("region") && table.has("shader")) region.member.sprite.pivot = {0.5, 0.5};
    read_appearance(table, region.member);

    Troupe troupe{.atlas = region.atlas};
    if (const auto layer = table.find("layer")) troupe.layer = layer->integer();
    if (const auto motion = table.find("motion")) troupe.motion = read_motion(*motion);
    if (const auto anchor = table.find("anchor")) troupe.anchor = read_pair(*anchor);
    for (const auto& [position, phase] : read_copies(table)) {
      region.member.sprite.position = position;
      region.member.phase = phase;
      troupe.members.push_back(region.member);
    }
    return troupe;
  }

  Troupe read_quad(const Field& table) const {
    Troupe troupe = read_troupe(table, "shader", "params");
    const Field id = table.at("shader");
    const auto found = std::ranges::find(shaders_, id.string(), &QuadShader::id);
    if (found == shaders_.end()) {
      std::vector<std::string> ids;
      ids.reserve(shaders_.size());
      for (const QuadShaderRef& shader : shaders_) ids.push_back(shader->id);
      fail(Code::unknown_name, id.where(), fmt::format("there is no shader '{}'", id.string()),
           suggest(id.string(), ids));
    }
    troupe.shader = *found;
    if (const auto params = table.find("params"))
      troupe.settings = read_settings(*params, troupe.shader->params, id.string());
    return troupe;
  }

  const Field& root_;
  const Library& library_;
  Assets& assets_;
  Regions regions_;
  std::vector<QuadShaderRef> shaders_;  ///< The file's come first, so that they can take the place of built-in ones.
  std::size_t sprites_ = 0;
};

}  // namespace

StageFile::StageFile(std::string path, std::optional<std::string> unsaved, Library library)
    : path_(std::move(path)), unsaved_(std::move(unsaved)), library_(std::move(library)), stage_(library_) {
  read();
}

Result<StageFile> StageFile::load(const std::string& path, Library library) {
  forget_text(library, path);
  return capture([&] { return StageFile(path, std::nullopt, library); });
}

Result<StageFile> StageFile::parse(std::string text, const std::string& path, Library library) {
  return capture([&] { return StageFile(path, std::move(text), std::move(library)); });
}

bool StageFile::read() {
  revision_ = library_.state().revision;
  const SourceRef source = unsaved_ ? make_source(path_, *unsaved_, true) : cached_text(library_, path_);
  check_not_emptied(*source, "a bare stage");
  const Field root = parse_toml(source);
  check_version(root, "stages", 1);
  root.allow_only({"version", "size", "duration", "background", "render_scale", "samples", "sort_by_y", "shaders",
                   "camera", "cel", "atmosphere", "bloom", "atlas", "tilemap", "sprite", "quad", "lantern", "ui",
                   "effect"});

  Assets assets{unsaved_ ? nullptr : source};
  Stage next = Reader(root, library_, assets).run();
  for (const auto& [key, value] : overrides_) set_knob(next, key, value);
  if (assets == assets_) return false;
  next.grade.effects.continue_from(stage_.grade.effects);
  stage_ = std::move(next);
  assets_ = std::move(assets);
  return true;
}

Result<> StageFile::set(const std::string& key, const Value& value) {
  return capture([&] {
    set_knob(stage_, key, value);
    std::erase_if(overrides_, [&](const Setting& each) { return each.name == key; });
    overrides_.push_back({key, value});
  });
}

Reload StageFile::refresh() {
  if (revision_ == library_.state().revision) return {};
  const Result<bool> changed = capture([&] { return read(); });
  return changed ? Reload{.changed = *changed} : Reload{.errors = {changed.error()}};
}

}  // namespace lacquer
