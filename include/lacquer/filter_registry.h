#pragma once

#include <lacquer/filter.h>

namespace lacquer {

/// Names of one family are not accepted where the other's are wanted.
enum class FilterFamily { filter, morph };

/// The values of one use of a filter, as numbers: logical pixels, degrees, and linear colours.
class FilterValues {
 public:
  FilterValues(std::span<const Param> params, std::span<const Value> values, double scale)
      : params_(params), values_(values), scale_(scale) {}

  /// Empty if there is no such parameter.
  [[nodiscard]] Value operator[](std::string_view name) const;
  /// Its first number; 0 if there is no such parameter.
  [[nodiscard]] double number(std::string_view name) const;
  /// Physical pixels for each logical one.
  [[nodiscard]] double scale() const { return scale_; }

 private:
  std::span<const Param> params_;
  std::span<const Value> values_;
  double scale_;
};

/// One step of a filter that is put together in C++. It reads the result of the step before.
struct FilterPass {
  std::size_t shader = 0;         ///< Which of FilterDesc::shaders.
  std::vector<Setting> params;    ///< A shader with no `@param` lines has `params[0]` to `params[7]`.
  bool entry_as_capture = false;  ///< `sample_capture` reads what the first step was given, not what the chain was.
};

struct FilterDesc {
  std::string name;  ///< By default, that of the first shader's file, without the extension.
  /// Paths, or anything else that Library::find knows. There is just one, unless `passes` is set.
  std::vector<std::string> shaders;
  /// For a shader with no `@param` lines, what `uniforms.params` holds, in order; only the name, type and default need
  /// to be set. With `passes`, the filter's own parameters.
  std::vector<Param> params;
  /// How far it paints outside the box, in logical pixels. By default, what the shaders say.
  std::function<double(const FilterValues&)> outset;
  std::function<std::vector<FilterPass>(const FilterValues&)> passes;
  bool time = false;  ///< Runs in every frame, even if no shader says `time=true`.
};

/// A filter or a morph that is ready to run. It never changes.
struct Filter {
  std::string name;
  std::string description;
  FilterFamily family = FilterFamily::filter;
  std::vector<Param> params;
  std::vector<Value> identity;  ///< For each parameter, so that it changes nothing. Empty if there is no such set.
  bool builtin = false;
  bool time = false;  ///< Whether it moves by itself.

  // For the library's own use.
  FilterDesc desc;
  std::vector<EffectRef> effects;  ///< One for each shader.
};
using FilterRef = std::shared_ptr<const Filter>;

/// Which filters of a group are compiled ahead of their first use: these names, or all if there is no list.
using FilterSelection = std::optional<std::vector<std::string>>;

struct PrecompileFilters {
  FilterSelection builtins;  ///< Morphs too.
  FilterSelection filters;   ///< Those of `add_filter`.
  FilterSelection morphs;    ///< Those of `add_morph`.
};

/// The filters and morphs that styles can name. Copies share their contents. Not thread-safe.
class FilterRegistry {
 public:
  explicit FilterRegistry(Library library = Library());

  /// Each takes the place of any other of that name, built-in or not. Fails for a shader of the other family.
  Result<FilterRef> add_filter(FilterDesc desc);
  Result<FilterRef> add_morph(FilterDesc desc);
  /// Of whichever family the shader is.
  Result<FilterRef> add(const std::string& path, const std::string& name = {});

  /// Of either family. Fails with Code::unknown_effect if nothing has that name.
  [[nodiscard]] Result<FilterRef> find(std::string_view name) const;
  /// Even if another has taken its name.
  [[nodiscard]] static Result<FilterRef> find_builtin(std::string_view name);
  /// Sorted.
  [[nodiscard]] std::vector<std::string> names(FilterFamily family) const;
  /// A name that is unknown, or of another group, gets a `precompileFilters` warning.
  [[nodiscard]] std::vector<FilterRef> select(const PrecompileFilters& wanted,
                                              std::vector<StyleWarning>& warnings) const;

  /// A TypeScript module with the names and parameter types of both families.
  [[nodiscard]] std::string typescript() const;

  [[nodiscard]] const Library& library() const;
  /// Moves to the library's latest shaders. For one that is broken, the last good version stays. A Watcher calls this.
  Reload refresh();
  /// Goes up whenever a name may have come to mean something else.
  [[nodiscard]] std::uint64_t revision() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace lacquer
