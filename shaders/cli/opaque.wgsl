// Drops alpha, and leaves the colour as it is.
@group(0) @binding(0) var source: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4(textureLoad(source, vec2i(position.xy), 0).rgb, 1.0);
}
