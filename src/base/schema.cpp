#include "base/schema.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "base/css.h"
#include "base/failure.h"
#include "base/half.h"
#include "base/text.h"

namespace lacquer {
namespace {

struct TypeName {
  std::string_view word;
  ParamType type;
};

/// The first spelling of each type is the usual one.
constexpr TypeName type_names[] = {
    {"float", ParamType::number}, {"int", ParamType::integer},   {"bool", ParamType::boolean},
    {"vec2", ParamType::vec2},    {"vec3", ParamType::vec3},     {"vec4", ParamType::vec4},
    {"color", ParamType::color},  {"length", ParamType::length}, {"angle", ParamType::angle},
    {"f32", ParamType::number},   {"i32", ParamType::integer},   {"u32", ParamType::integer},
    {"vec2f", ParamType::vec2},   {"vec3f", ParamType::vec3},    {"vec4f", ParamType::vec4},
    {"colour", ParamType::color},
};

constexpr std::string_view feed_names[] = {"none", "time", "delta_time", "frame", "mouse", "toy_mouse", "date"};

Value read_default(Annotation& line, ParamType type) {
  std::vector<double> numbers;
  while (std::cmp_less(numbers.size(), components_of(type))) {
    const auto number = line.number();
    if (!number) break;
    numbers.push_back(*number);
  }
  return numbers.empty() ? Value(std::string(line.word("a default value").text())) : Value(std::move(numbers));
}

void read_options(Annotation& line, Param& param) {
  Clock clock;
  bool ticks = false;
  while (const auto option = line.option()) {
    if (option->is("step")) {
      param.step = option->number();
    } else if (option->is("hidden")) {
      param.hidden = option->flag();
    } else if (option->is("clock")) {
      ticks = option->flag();
    } else if (option->is("rate")) {
      clock.rate = option->value.text();
      ticks = true;
    } else if (option->is("wrap")) {
      clock.wrap = option->number();
      if (clock.wrap <= 0) fail(Code::bad_value, option->value, "'wrap' must be above 0");
      ticks = true;
    } else if (option->is("feed")) {
      param.feed = static_cast<Feed>(option->choice(feed_names));
      if (param.feed != Feed::none && param.components != components_of(param.feed))
        fail(Code::contract, option->value,
             fmt::format("this feeds a {}", components_of(param.feed) == 1 ? "float or an int" : "vec4"));
    } else if (option->is("options")) {
      if (param.type != ParamType::integer) fail(Code::contract, option->key, "only an int can have options");
      for (const std::string_view name : split(option->value.text(), '|')) param.options.emplace_back(name);
    } else {
      option->refuse({{"step", "hidden", "clock", "rate", "wrap", "feed", "options"}});
    }
  }
  if (ticks && param.type != ParamType::number) fail(Code::contract, line.where(), "only a float can be a clock");
  if (ticks) param.clock = clock;
}

template <class T>
void store(T value, std::span<std::byte> settings, std::size_t offset, std::size_t index) {
  std::memcpy(&settings[offset + index * sizeof value], &value, sizeof value);
}

}  // namespace

std::string_view to_string(ParamType type) {
  if (type == ParamType::gradient) return "gradient";
  return type == ParamType::image ? "image" : std::ranges::find(type_names, type, &TypeName::type)->word;
}

double Clock::wrapped(double value) const { return value - wrap * std::floor(value / wrap); }

std::string_view to_string(Feed feed) { return feed_names[std::to_underlying(feed)]; }

int components_of(Feed feed) { return feed >= Feed::mouse ? 4 : 1; }

std::optional<ParamType> param_type_named(std::string_view word) {
  for (const TypeName& name : type_names)
    if (equal_ignoring_case(name.word, word)) return name.type;
  return std::nullopt;
}

int components_of(ParamType type) {
  switch (type) {
    case ParamType::vec2: return 2;
    case ParamType::vec3: return 3;
    case ParamType::vec4:
    case ParamType::color: return 4;
    case ParamType::gradient: return css::gradient_components;
    default: return 1;
  }
}

Param read_param(Annotation& line, std::string name) {
  const Location word = line.word("a type");
  const auto type = param_type_named(word.text());
  if (!type)
    fail(Code::unknown_name, word, fmt::format("unknown parameter type '{}'", word.text()),
         "the types are float, int, bool, vec2, vec3, vec4, color, length and angle");

  Param param{.name = std::move(name), .type = *type, .components = components_of(*type)};
  param.storage = *type == ParamType::integer ? Param::Storage::i32 : Param::Storage::f32;
  param.default_value = read_default(line, *type);
  param.min = line.number();
  param.max = line.number();
  if (param.max && param.max < param.min) fail(Code::bad_value, line.where(), "the minimum is above the maximum");
  read_options(line, param);
  param.description = line.rest();
  return param;
}

std::size_t find_param(std::span<const Param> params, std::string_view name, std::string_view owner,
                       const Location& where) {
  auto found = std::ranges::find(params, name, &Param::name);
  if (found == params.end())
    found = std::ranges::find_if(params, [&](const Param& param) { return equal_ignoring_case(param.name, name); });
  if (found != params.end()) return found - params.begin();

  std::vector<std::string> names;
  for (const Param& param : params) names.push_back(param.name);
  fail(Code::unknown_param, where, fmt::format("'{}' has no parameter '{}'", owner, name),
       params.empty() ? "it has no parameters at all" : suggest(name, names));
}

Result<float> to_weight(const Value& value) {
  return capture([&] {
    const double weight = unwrap(coerce({.name = "weight"}, value)).numbers[0];
    if (weight < 0 || weight > 1)
      fail(Code::bad_value, {}, fmt::format("'weight' must be from 0 to 1, not {}", weight));
    return static_cast<float>(weight);
  });
}

void pack(const Param& param, std::span<const double> numbers, std::span<std::byte> settings) {
  const double unit = param.type == ParamType::angle ? std::numbers::pi / 180 : 1;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const double number = numbers[i] * unit;
    switch (param.storage) {
      case Param::Storage::f32: store(static_cast<float>(number), settings, param.offset, i); break;
      case Param::Storage::i32: store(static_cast<std::int32_t>(number), settings, param.offset, i); break;
      case Param::Storage::u32: store(static_cast<std::uint32_t>(number), settings, param.offset, i); break;
      case Param::Storage::f16: store(to_half(number), settings, param.offset, i); break;
    }
  }
}

}  // namespace lacquer
