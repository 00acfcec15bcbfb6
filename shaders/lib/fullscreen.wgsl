// What the full-screen vertex stage hands to an effect, under the name that Bevy gives it.
#define_import_path bevy_core_pipeline::fullscreen_vertex_shader

struct FullscreenVertexOutput {
    /// In pixels from the top left corner; the centre of the first pixel is at 0.5.
    @builtin(position) position: vec4f,
    /// From 0 at the top left corner to 1 at the bottom right.
    @location(0) uv: vec2f,
}
