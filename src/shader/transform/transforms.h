#pragma once

// Each transform takes an entry point and gives the changed one. Each has a file of its own.

#include "shader/ir/ir.h"

namespace lacquer::ir {

/// Puts each override's default in its place. Fails for one that has none.
FunctionRef resolve_overrides(const FunctionRef& entry);

/// Copies each function that takes textures or samplers for the globals that it is called with, and drops those
/// parameters. After this, every texture call names its texture.
FunctionRef bind_handle_parameters(const FunctionRef& entry);

/// Removes values that nothing uses, texture reads included, and branches that cannot be taken.
FunctionRef remove_dead_code(const FunctionRef& entry);

/// Makes `discard` set `flag`, a private bool. With `keep_going` the code runs on, as derivatives need; without it,
/// the function that discards returns.
FunctionRef lower_discard(const FunctionRef& entry, const VariableRef& flag, bool keep_going);

/// Writes out short loops that count between constants. Drivers cannot, because wgpu adds a guard to every loop.
FunctionRef unroll_loops(const FunctionRef& entry);

/// Makes a compute shader start by clearing its workgroup memory, which WGSL promises and wgpu-native does not do.
FunctionRef zero_workgroup_memory(const FunctionRef& entry);

}  // namespace lacquer::ir
