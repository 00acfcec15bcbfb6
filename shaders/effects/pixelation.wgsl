// @effect Large square pixels.
// @param pixel_size float 4 1 64 step=1 Their side, in pixels

struct Settings {
    pixel_size: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let side = max(settings.pixel_size, 1.0);
    // The margins keep a block's edge off values that rounding could put on either side.
    let corner = floor(position.xy / side + 1e-3) * side;
    return textureLoad(source, vec2i(corner + 0.49), 0);
}
