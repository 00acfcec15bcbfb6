#include <lacquer/node_type.h>

#include <utility>

namespace lacquer {

bool can_wire(PinType from, PinType to) {
  const auto is_numeric = [](PinType type) { return type >= PinType::number && type <= PinType::integer; };
  return is_numeric(from) && is_numeric(to);
}

std::string_view to_string(PinType type) {
  constexpr std::string_view names[] = {"None",  "Float", "Vec2", "Vec3",        "Vec4",
                                        "Color", "Bool",  "Int",  "TexturePath", "String"};
  return names[std::to_underlying(type)];
}

}  // namespace lacquer
