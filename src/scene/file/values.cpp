#include "scene/file/values.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "base/vectors.h"

namespace lacquer::scene {

void read_flag(const Field& table, std::string_view key, bool& into) {
  if (const auto field = table.find(key)) into = field->boolean();
}

void read_number(const Field& table, std::string_view key, float& into, double min, double max) {
  if (const auto field = table.find(key)) into = static_cast<float>(field->number(min, max));
}

void read_positive(const Field& table, std::string_view key, float& into, double max) {
  const std::optional<Field> field = table.find(key);
  if (!field) return;
  if (static_cast<float>(field->number()) <= 0) field->refuse("more than 0");
  into = static_cast<float>(field->number(0, max));
}

void read_vector(const Field& table, std::string_view key, Vec3& into) {
  if (const auto field = table.find(key)) into = field->floats<3>(-max_magnitude, max_magnitude);
}

void read_direction(const Field& table, std::string_view key, Vec3& into) {
  read_vector(table, key, into);
  if (glm::length(to_glm(into)) < 1 / max_magnitude) table.at(key).refuse("a direction, and not zero");
}

void read_color(const Field& table, std::string_view key, Vec4& into) {
  const std::optional<Field> field = table.find(key);
  if (!field) return;
  into = field->color();
  if (std::ranges::min(into) < 0 || std::ranges::max(into) > max_magnitude || into[3] > 1)
    field->refuse(fmt::format("a colour with channels from 0 to {}, and alpha up to 1", max_magnitude));
}

void read_color(const Field& table, std::string_view key, Vec3& into) {
  Vec4 color{into[0], into[1], into[2], 1};
  read_color(table, key, color);
  if (color[3] != 1) table.at(key).refuse("a colour with no alpha");
  into = {color[0], color[1], color[2]};
}

void forbid(const Field& table, std::initializer_list<std::string_view> keys, std::string_view reason) {
  for (const std::string_view key : keys)
    if (const auto field = table.find(key))
      fail(Code::bad_value, field->where_key(), fmt::format("'{}' {}", key, reason));
}

void check_names(std::span<const Field> tables) {
  std::map<std::string, Location> seen;
  for (const Field& table : tables) {
    const std::optional<Field> name = table.find("name");
    if (!name) continue;
    if (const auto [first, is_new] = seen.emplace(to_lower(name->string()), name->where()); !is_new)
      fail(Code::bad_value, name->where(), fmt::format("another {} is named '{}'", table.key(), name->string()),
           fmt::format("the first is on line {}", diagnose(Code::bad_value, first->second, {}).line));
  }
}

}  // namespace lacquer::scene
