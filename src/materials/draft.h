#pragma once

#include "materials/circuit.h"
#include "materials/program.h"

namespace lacquer {

/// Of one material. With those of the scene, that is within what any desktop device can bind.
inline constexpr std::size_t max_material_textures = 16;
inline constexpr std::size_t max_material_params = 1023;

/// A material whose program is yet to be linked and shared: see Programs.
struct Draft {
  Material material;
  MaterialProgram program;

  /// The binding of a texture, which is added if it is new. Fails if that makes too many.
  MaterialProgram::Texture bind(const MaterialTexture& texture, std::string_view name = "map");
  /// Makes `program.values`.
  void declare_values(ir::Type type);
};

/// Makes a draft from a circuit: its parameters and textures go in, and the members of a `Surface` come out.
class DraftBuilder {
 public:
  Circuit circuit;

  /// The value of the parameter of that name, which is added if it is new. Fails if it has another type, or if that
  /// makes too many.
  ir::ExprRef param(const std::string& name, ParamType type, std::vector<double> default_value);
  /// The two arguments that pass it to a function.
  std::vector<ir::ExprRef> texture(const MaterialTexture& texture, std::string_view name = "map");

  /// `name` is a member of `Surface`, "height" or "vertex_offset". The value is cast to its type.
  void set(std::string_view name, const ir::ExprRef& value);
  /// Sets `base_color` and `alpha`.
  void set_color(const ir::ExprRef& rgba);

  Draft finish() &&;

 private:
  /// Gives the declarations of the parameters' variables.
  ir::Block lay_out_params();
  ir::FunctionRef surface(const ir::Block& params) const;
  bool may_have(const std::string& member) const;

  Draft draft_;
  std::vector<ir::ExprRef> params_;
  std::unordered_map<ir::VariableRef, ir::ExprRef> handles_;
  std::map<std::string, ir::ExprRef, std::less<>> outputs_;
};

/// A stored value, cast as a wire would cast it, as the numbers of a parameter.
std::vector<double> numbers_for(ParamType type, const PinValue& value);

}  // namespace lacquer
