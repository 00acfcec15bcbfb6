// What the renderer tells a code shader. A shader that names `uniforms` gets it without an import.
#define_import_path lacquer::code

struct ShaderUniforms {
    /// In seconds since the start.
    time: f32,
    /// In seconds since the frame before.
    delta_time: f32,
    /// In pixels.
    resolution: vec2f,
    /// In pixels from the top left corner: where the pointer is, and where it was last pressed.
    mouse: vec4f,
    /// Counts from 0.
    frame: u32,
    _pad: vec3f,
}

@group(3) @binding(0) var<uniform> uniforms: ShaderUniforms;
