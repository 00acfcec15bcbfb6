#pragma once

// A quad's vertex and fragment stages may be in different languages. Each is first brought to one form, a plain
// function over private variables, and the two are then joined.

#include "effects/inject.h"
#include "glsl/preprocess.h"

namespace lacquer::sprites {

/// An input or an output of a stage.
struct Port {
  std::string name;
  ir::Interface interface;  ///< GLSL's seldom have a location.
  ir::VariableRef variable;
  Location where;
};

struct QuadStage {
  ir::FunctionRef main;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
};

/// shaders/sprites/sprite.wgsl.
const ir::Module& sprite_module();

QuadStage wgsl_stage(const ir::FunctionRef& entry);
/// Its uniforms become parameters of `inputs`, unless the pipeline fills them in.
QuadStage glsl_stage(glsl::Unit unit, ir::Stage stage, const std::vector<ParamName>& params, Injector& inputs);

/// The entry points `vertex` and `fragment`. With no vertex stage, the usual one. Fails if the two do not fit together.
std::vector<ir::FunctionRef> join_stages(const std::optional<QuadStage>& vertex, const QuadStage& fragment);

}  // namespace lacquer::sprites
