#pragma once

// A code shader that is written for a mesh runs as an effect on a square that fills the frame.

#include "shader/ir/ir.h"

namespace lacquer {

/// A fragment entry point that takes the position and then the UV, and has no body yet.
ir::Function full_screen_entry(std::string name, const Location& where);

/// The input at that location of Bevy's `VertexOutput`, inside such an entry point. Null if that has another type.
ir::ExprRef quad_input(const ir::Function& entry, std::uint32_t location, const ir::Type& type);

/// If the module's one entry point takes a mesh's inputs, puts a full-screen `fragment` around it.
ir::Module on_quad(ir::Module module);

}  // namespace lacquer
