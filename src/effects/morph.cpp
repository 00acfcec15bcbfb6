#include <lacquer/morph.h>

#include <algorithm>

namespace lacquer {

bool is_morph(const Effect& effect) {
  const auto has = [&](std::string_view name, ParamType type) {
    return std::ranges::any_of(effect.params,
                               [&](const Param& param) { return param.name == name && param.type == type; });
  };
  return has(morph_target, ParamType::image) && has(morph_progress, ParamType::number);
}

}  // namespace lacquer
