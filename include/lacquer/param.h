#pragma once

#include <lacquer/color.h>
#include <lacquer/diagnostic.h>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lacquer {

/// What a parameter is set to: numbers, or text such as "0.5", "45deg", "#ff8800", an option or a file's path.
struct Value {
  Value() = default;
  Value(double number) : numbers{number} {}
  Value(int number) : Value(static_cast<double>(number)) {}
  Value(std::initializer_list<double> list) : numbers(list) {}
  Value(std::vector<double> list) : numbers(std::move(list)) {}
  Value(std::string words) : text(std::move(words)) {}
  Value(const char* words) : text(words) {}

  std::vector<double> numbers;
  std::string text;  ///< Counts only if there are no numbers.

  bool operator==(const Value&) const = default;
};

enum class ParamType {
  number,  ///< `float`
  integer,
  boolean,
  vec2,
  vec3,
  vec4,
  color,
  length,  ///< In pixels.
  angle,   ///< In degrees. Shaders get radians.
  image,   ///< The path of a file; empty for none.
  /// Up to six colour stops, as CSS writes them: "red, #00f8 40%". Held as six colours, and then their six positions.
  gradient,
};

/// Makes a parameter advance with time.
struct Clock {
  std::string rate;    ///< The parameter that says by how much in each second; empty for 1.
  double wrap = 1024;  ///< Where it returns to 0, which keeps it small enough for a 32-bit float.

  [[nodiscard]] double wrapped(double value) const;
};

/// What the renderer puts into a parameter in each frame.
enum class Feed {
  none,
  time,        ///< Adds Frame::time, and never wraps.
  delta_time,  ///< Seconds since the frame before. The parameter's own value counts when there is none.
  frame,       ///< Adds the frames since the effect began, or its history was lost.
  mouse,       ///< Frame::pointer, if there is one: where it is, and where it was pressed.
  toy_mouse,   ///< The same as ShaderToy's `iMouse`, from the bottom left and with the button's state in its signs.
  date,        ///< Year, month, day and seconds; adds Frame::time to the last.
};

/// One setting of an effect. Packing, validation and user interfaces all work from this.
struct Param {
  enum class Storage { f32, i32, u32, f16 };

  std::string name;
  ParamType type = ParamType::number;
  Value default_value;
  std::optional<double> min;  ///< The ends and step of a slider. They do not limit the value.
  std::optional<double> max;
  std::optional<double> step;
  bool hidden = false;  ///< Can be set, but has no control in an inspector.
  std::optional<Clock> clock;
  Feed feed = Feed::none;
  std::vector<std::string> options;  ///< Names for an integer's values 0, 1, 2...
  std::string description;
  ColorSpace space = ColorSpace::linear;  ///< Of a colour's numbers. "#rrggbb" is converted to it.
  bool table = false;                     ///< An image that must be a colour table, from a .cube file.

  Storage storage = Storage::f32;  ///< How the shader holds it:
  int components = 1;              ///< so many of those,
  std::uint32_t offset = 0;        ///< from this byte of its settings.
};

/// As `@param` spells it.
[[nodiscard]] std::string_view to_string(ParamType type);
[[nodiscard]] std::string_view to_string(Feed feed);

/// `value` as the parameter's own numbers (or path, for an image), or why it does not suit.
[[nodiscard]] Result<Value> coerce(const Param& param, const Value& value);

}  // namespace lacquer
