#pragma once

// What a reader refuses with Code::limit. The depths let every pass over the IR recurse on a default stack, and stay
// within what WebGPU implementations take. docs/wgsl.md lists them for users.

#include <cstddef>

namespace lacquer::limits {

/// Brackets and prefix operators inside one another.
inline constexpr int bracket_depth = 60;
/// Of an expression's tree, in which each operator of `a + b + c` is a level.
inline constexpr int expression_depth = 256;
/// A block is one level, and the `if`, `else if`, `switch`, `case` or loop that owns it is another.
inline constexpr int statement_depth = 120;
inline constexpr int type_depth = 15;
/// Declarations that each use the next, such as a chain of calls.
inline constexpr int declaration_depth = 64;
/// The deepest statement and expression of each declaration, summed along such a chain.
inline constexpr int total_depth = 640;

inline constexpr std::size_t name_bytes = 255;
inline constexpr std::size_t struct_members = 1023;
inline constexpr std::size_t parameters = 255;
inline constexpr std::size_t case_values = 1023;
inline constexpr std::size_t entry_points = 64;
inline constexpr std::size_t type_bytes = std::size_t{1} << 30;

/// Scalars in a value, or in a variable that is not a storage buffer.
inline constexpr std::size_t value_scalars = 65535;
/// Scalars in one constant.
inline constexpr std::size_t constant_scalars = 16384;
/// Scalars in all of a shader's constants, counted at each use.
inline constexpr std::size_t folded_scalars = std::size_t{1} << 22;
/// Faults such as division by zero that a constant `&&` or `||` skips. Finding each takes a pass over the source.
inline constexpr int skipped_errors = 256;

inline constexpr std::size_t import_depth = 16;
inline constexpr std::size_t imported_files = 128;
/// Segments in a path such as `a::b::c`.
inline constexpr std::size_t path_segments = 16;
/// In the value of a `#define`.
inline constexpr std::size_t define_bytes = 255;

}  // namespace lacquer::limits
