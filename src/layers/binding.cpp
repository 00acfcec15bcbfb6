#include "layers/binding.h"

#include <algorithm>
#include <cmath>

#include "base/schema.h"

namespace lacquer::layers {
namespace {

std::optional<FilterSlot> slot_of(std::string_view target) {
  const std::string_view head = target.substr(0, target.find_first_of("[."));
  for (const FilterSlot slot : {FilterSlot::filter, FilterSlot::backdrop_filter, FilterSlot::morph_filter})
    if (head == to_string(slot)) return slot;
  return {};
}

}  // namespace

std::string Bound::warning_kind(std::string_view target) {
  const std::optional<FilterSlot> slot = slot_of(target);
  return fmt::format("{}Binding", slot ? to_string(*slot) : "style");
}

Bound::Bound(const Binding& binding, const Appearance& style) : shared_(binding.shared), input_(binding.input) {
  find_target(binding.target, style);
  if (param_.type == ParamType::image) fail(Code::bad_value, {}, fmt::format("'{}' is an image", binding.target));
  if (param_.type == ParamType::color && binding.output.empty())
    fail(Code::bad_value, {}, fmt::format("'{}' is a colour, so its binding needs outputs", binding.target));
  if (input_.size() != binding.output.size() || input_.size() == 1)
    fail(Code::bad_value, {},
         fmt::format("the binding of '{}' needs two or more inputs, and as many outputs", binding.target));
  if (!std::ranges::all_of(input_, [](double each) { return std::isfinite(each); }) || !std::ranges::is_sorted(input_))
    fail(Code::bad_value, {}, fmt::format("the inputs of the binding of '{}' must rise", binding.target));
  for (const Value& value : binding.output) output_.push_back(unwrap(coerce(param_, value)).numbers);
}

void Bound::find_target(std::string_view target, const Appearance& style) {
  const std::size_t dot = target.find('.');
  const std::string_view head = target.substr(0, dot);
  const std::string_view name = dot == std::string_view::npos ? "" : target.substr(dot + 1);
  if (const std::optional<FilterSlot> slot = slot_of(target)) {
    const std::string_view index = head.substr(to_string(*slot).size());
    const filter::Chain& chain = style.chain(*slot);
    const auto entry = std::ranges::find_if(chain, [&](const filter::Resolved& each) {
      return index.empty() ? each.written_at == 0 : index == fmt::format("[{}]", each.written_at);
    });
    if (entry == chain.end()) fail(Code::unknown_name, {}, fmt::format("the style has no valid '{}' to bind", head));
    part_ = static_cast<Part>(*slot);
    entry_ = entry - chain.begin();
    param_ = entry->filter->params[find_param(entry->filter->params, name, entry->filter->name)];
  } else if (head == "transform3d") {
    part_ = Part::transform;
    param_ = style_param(name, transform_field(name).type);
  } else if (target == "opacity") {
    param_ = style_param(target, ParamType::number);
  } else if (target == "backgroundColor") {
    part_ = Part::background;
    param_ = style_param(target, ParamType::color);
  } else {
    fail(Code::unknown_name, {}, fmt::format("'{}' cannot be bound", target),
         "targets are like opacity, backgroundColor, transform3d.rotateY, filter[0].radius and morphFilter.angle");
  }
}

std::vector<double> Bound::map(double number) const {
  if (input_.empty()) return {number};
  if (number <= input_.front()) return output_.front();
  if (number >= input_.back()) return output_.back();
  const auto after = static_cast<std::size_t>(std::ranges::upper_bound(input_, number) - input_.begin());
  const double share = (number - input_[after - 1]) / (input_[after] - input_[after - 1]);
  std::vector<double> mixed = output_[after - 1];
  for (std::size_t i = 0; i < mixed.size(); ++i) mixed[i] = std::lerp(mixed[i], output_[after][i], share);
  return mixed;
}

void Bound::apply(double number, Appearance& appearance) const {
  std::vector<double> numbers = map(number);
  if (param_.type == ParamType::integer || param_.type == ParamType::boolean) numbers[0] = std::round(numbers[0]);
  switch (part_) {
    case Part::opacity: appearance.opacity = numbers[0]; break;
    case Part::background: std::ranges::copy(numbers, appearance.background.begin()); break;
    case Part::transform:
      appearance.transform = appearance.transform.value_or(Transform3d());
      transform_field(param_.name).set(*appearance.transform, numbers[0]);
      break;
    default: std::ignore = appearance.chain(static_cast<FilterSlot>(part_))[entry_].set(param_.name, numbers);
  }
}

}  // namespace lacquer::layers
