#include "sprites/knobs.h"

#include <algorithm>
#include <cmath>

#include "base/schema.h"
#include "base/text.h"

namespace lacquer::sprites {
namespace {

using Numbers = std::span<const double>;

/// No position or speed is larger. Floats hold whole numbers up to here.
constexpr double far = 1 << 24;

struct Knob {
  std::string_view key;
  ParamType type;
  double min, max;
  void (*set)(Stage&, Numbers);
};

template <class Array>
Array narrowed(Numbers numbers) {
  Array array{};
  std::ranges::copy(numbers.first(array.size()), array.begin());
  return array;
}

void set_size(Stage& stage, Numbers sides) {
  if (sides[0] != std::floor(sides[0]) || sides[1] != std::floor(sides[1]))
    fail(Code::bad_value, {}, "'size' needs whole numbers");
  stage.size = Size(sides[0], sides[1]);
}

constexpr Knob knobs[] = {
    {"size", ParamType::vec2, 1, max_image_side, set_size},
    {"duration", ParamType::number, 0.001, 86400, [](Stage& stage, Numbers n) { stage.duration = n[0]; }},
    {"background", ParamType::color, 0, 1, [](Stage& stage, Numbers n) { stage.background = narrowed<Vec3>(n); }},
    {"render_scale", ParamType::number, 0.125, 8,
     [](Stage& stage, Numbers n) { stage.quality.render_scale = static_cast<float>(n[0]); }},
    {"samples", ParamType::integer, 1, 64,
     [](Stage& stage, Numbers n) { stage.quality.samples = static_cast<std::uint32_t>(n[0]); }},
    {"sort_by_y", ParamType::boolean, 0, 1, [](Stage& stage, Numbers n) { stage.sort_by_y = n[0] != 0; }},
    {"camera.position", ParamType::vec2, -far, far,
     [](Stage& stage, Numbers n) { stage.camera.position = narrowed<Vec2>(n); }},
    {"camera.zoom", ParamType::number, 1.0 / 1024, 1024,
     [](Stage& stage, Numbers n) { stage.camera.zoom = static_cast<float>(n[0]); }},
    {"camera.snap", ParamType::boolean, 0, 1, [](Stage& stage, Numbers n) { stage.camera.snap = n[0] != 0; }},
};

const Knob& knob_named(std::string_view key) {
  std::vector<std::string> keys{"cel.NAME", "atmosphere.NAME", "bloom.NAME"};
  for (const Knob& each : knobs) {
    if (each.key == key) return each;
    keys.emplace_back(each.key);
  }
  fail(Code::unknown_param, {}, fmt::format("a stage has no knob '{}'", key), suggest(key, keys));
}

std::vector<double> numbers_for(std::string_view key, ParamType type, const Value& value) {
  return unwrap(coerce({.name = std::string(key), .type = type, .components = components_of(type)}, value)).numbers;
}

/// Null if there is none of that name.
Entry* entry_named(Grade& grade, std::string_view name) {
  if (name == "cel") return &grade.cel();
  return name == "atmosphere" ? &grade.atmosphere() : name == "bloom" ? &grade.bloom() : nullptr;
}

void set_in_entry(Entry& entry, std::string_view name, const Value& value) {
  if (name == "enabled") {
    entry.enabled = numbers_for(name, ParamType::boolean, value)[0] != 0;
    return;
  }
  std::vector<Param> shown = entry.effect()->params;
  std::erase_if(shown, [](const Param& param) { return param.hidden || param.name.starts_with('_'); });
  find_param(shown, name, entry.effect()->name);
  unwrap(entry.set(name, value));
  entry.enabled = true;
}

}  // namespace

void set_knob(Stage& stage, std::string_view written, const Value& value) {
  const std::string key = to_lower(trim(written));
  const std::size_t dot = key.find('.');
  if (Entry* entry = dot == key.npos ? nullptr : entry_named(stage.grade, key.substr(0, dot)))
    return set_in_entry(*entry, key.substr(dot + 1), value);

  const Knob& knob = knob_named(key);
  const std::vector<double> numbers = numbers_for(key, knob.type, value);
  if (std::ranges::min(numbers) < knob.min || std::ranges::max(numbers) > knob.max)
    fail(Code::bad_value, {}, fmt::format("'{}' should be from {} to {}", key, knob.min, knob.max));
  knob.set(stage, numbers);
}

void read_knobs(const Field& root, Stage& stage) {
  const auto read = [&](const std::string& key, const Field& field) {
    const Result<> result = capture([&] { set_knob(stage, key, field.setting()); });
    unwrap(result, !result && result.error().code == Code::unknown_param ? field.where_key() : field.where());
  };
  for (const Knob& knob : knobs)
    if (const auto field = root.find(knob.key)) read(std::string(knob.key), *field);

  for (const char* name : {"camera", "cel", "atmosphere", "bloom"}) {
    const std::optional<Field> table = root.find(name);
    if (!table) continue;
    Entry* entry = entry_named(stage.grade, name);
    if (entry) entry->enabled = true;
    for (const Field& field : table->members()) {
      if (!entry && equal_ignoring_case(field.key(), "motion"))
        stage.camera_motion = read_motion(field);
      else
        read(fmt::format("{}.{}", name, field.key()), field);
    }
    if (const auto enabled = table->find("enabled"))
      read(fmt::format("{}.enabled", name), *enabled);  // It has the last word.
  }

  if (!root.has("camera") || !root.at("camera").has("position")) {
    const float half = 0.5f / stage.camera.zoom;  // That puts the origin at the top left corner.
    stage.camera.position = {half * static_cast<float>(stage.size.width), half * static_cast<float>(stage.size.height)};
  }
}

Motion read_motion(const Field& table) {
  table.allow_only({"velocity", "spin", "loop", "sway", "period", "aim"});
  Motion motion;
  if (const auto given = table.find("velocity")) motion.velocity = given->floats<2>(-far, far);
  if (const auto given = table.find("spin")) motion.spin = static_cast<float>(given->number(-far, far));
  if (const auto given = table.find("loop")) motion.loop = static_cast<float>(given->number(0, far));
  if (const auto given = table.find("sway")) motion.sway = read_pair(*given);
  if (const auto given = table.find("period")) motion.period = static_cast<float>(given->number(0.001, far));
  if (const auto given = table.find("aim")) motion.aim = given->boolean();
  return motion;
}

Vec2 read_pair(const Field& field) {
  if (!field.is_number()) return field.floats<2>(-far, far);
  const auto both = static_cast<float>(field.number(-far, far));
  return {both, both};
}

}  // namespace lacquer::sprites
