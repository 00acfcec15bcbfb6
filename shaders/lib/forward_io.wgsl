// What a mesh's vertex stage hands to a code shader, under the name that Bevy gives it.
#define_import_path bevy_pbr::forward_io

struct VertexOutput {
    @builtin(position) position: vec4f,
    @location(0) world_position: vec4f,
    @location(1) world_normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) uv_b: vec2f,
    @location(4) world_tangent: vec4f,
    @location(5) color: vec4f,
    @location(6) @interpolate(flat) instance_index: u32,
}

/// A point of a square from -1 to 1 that faces +z and fills the frame.
fn on_quad(position: vec4f, uv: vec2f) -> VertexOutput {
    let world = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
    return VertexOutput(position, world, vec3(0.0, 0.0, 1.0), uv, uv, vec4(1.0, 0.0, 0.0, 1.0), vec4(1.0), 0u);
}
