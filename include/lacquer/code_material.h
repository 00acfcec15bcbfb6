#pragma once

#include <lacquer/material.h>

namespace lacquer {

/// What MaterialLibrary::find makes of a code shader, from a text that need not be saved. Files are found and watched
/// as by `compile_shader`.
[[nodiscard]] Result<MaterialRef> compile_code_material(const ShaderText& text, const Library& library);

}  // namespace lacquer
