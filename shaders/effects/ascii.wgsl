// @effect space=srgb Redraws the picture in text characters.
// @param char_size float 8 2 32 step=1 A character's cell, in pixels
// @param color_mix float 0.5 0 1 step=0.01 From white characters to coloured ones
// @param contrast float 1.2 0.5 3 step=0.01 Gain before a character is chosen
#import lacquer::color::luma

struct Settings {
    char_size: f32,
    color_mix: f32,
    contrast: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

/// Eight rows of eight bits, from the top, in order of ink: blank . : - + = @ # and a block.
const glyphs = array(
    vec2u(0x00000000, 0x00000000), vec2u(0x00000000, 0x00181800), vec2u(0x00181800, 0x00181800),
    vec2u(0x0000007e, 0x7e000000), vec2u(0x0018187e, 0x7e181800), vec2u(0x007e7e00, 0x7e7e0000),
    vec2u(0x7c82baaa, 0xbec07e00), vec2u(0x6cfefe6c, 0xfefe6c00), vec2u(0xfefefefe, 0xfefefe00));

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let side = max(round(settings.char_size), 1.0);
    let cell = floor(position.xy / side);
    let color = textureLoad(source, vec2i((cell + 0.5) * side), 0);
    let glyph = glyphs[u32(clamp(luma(color.rgb) * settings.contrast * 8.0, 0.0, 8.0))];
    let spot = vec2u((position.xy - cell * side) * 8.0 / side + 0.01) & vec2(7u);
    let rows = select(glyph.x, glyph.y, spot.y >= 4u);
    let lit = (rows >> (31u - 8u * (spot.y & 3u) - spot.x)) & 1u;
    return vec4(mix(vec3(1.0), color.rgb, settings.color_mix) * f32(lit), color.a);
}
