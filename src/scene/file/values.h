#pragma once

// The kinds of value that the tables of a scene file share. Each `read` leaves `into` alone if the key is missing.

#include <lacquer/space.h>

#include "base/field.h"

namespace lacquer::scene {

/// Of any place, size or strength. Their products stay finite.
inline constexpr double max_magnitude = 1e9;

void read_flag(const Field& table, std::string_view key, bool& into);
void read_number(const Field& table, std::string_view key, float& into, double min = 0, double max = max_magnitude);
void read_positive(const Field& table, std::string_view key, float& into, double max = max_magnitude);
void read_vector(const Field& table, std::string_view key, Vec3& into);
/// Any vector but zero.
void read_direction(const Field& table, std::string_view key, Vec3& into);
void read_color(const Field& table, std::string_view key, Vec4& into);
void read_color(const Field& table, std::string_view key, Vec3& into);

/// An array, or one number for all of its items.
template <std::size_t Count>
void read_factors(const Field& table, std::string_view key, std::array<float, Count>& into) {
  const std::optional<Field> field = table.find(key);
  if (field && field->is_number()) into.fill(static_cast<float>(field->number(-max_magnitude, max_magnitude)));
  if (field && !field->is_number()) into = field->floats<Count>(-max_magnitude, max_magnitude);
}

/// Fails if the table has one of `keys`, with "'key' <reason>".
void forbid(const Field& table, std::initializer_list<std::string_view> keys, std::string_view reason);

/// Fails if two tables have the same `name`, in any letter case.
void check_names(std::span<const Field> tables);

}  // namespace lacquer::scene
