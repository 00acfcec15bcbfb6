#pragma once

#include <bit>
#include <cstdint>

namespace lacquer {

/// The bits of the nearest IEEE 754 binary16 number.
inline std::uint16_t to_half(double value) { return std::bit_cast<std::uint16_t>(static_cast<_Float16>(value)); }
inline float from_half(std::uint16_t bits) { return static_cast<float>(std::bit_cast<_Float16>(bits)); }

}  // namespace lacquer
