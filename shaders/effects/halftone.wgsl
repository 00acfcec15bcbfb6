// @effect sampler=linear alpha=premultiplied Coloured dots on black, larger where the picture is lighter.
// @param dot_size float 4 2 20 step=0.1 Their spacing, in 512ths of the screen's height
// @param angle float 0.785 0 3.14159 step=0.01 The grid's slope, in radians
// @param intensity float 1 0 1 step=0.01 How much of the picture they replace
#import lacquer::color::luma
#import lacquer::composite::atop
#import lacquer::shapes::{coverage, heading, rotate}

struct Settings {
    dot_size: f32,
    angle: f32,
    intensity: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let size = vec2f(textureDimensions(source));
    let spacing = max(settings.dot_size * size.y / 512.0, 1.0);
    let turn = heading(settings.angle);
    let grid = rotate(position.xy, turn * vec2(1.0, -1.0)) / spacing;
    let to_center = (0.5 - fract(grid)) * spacing;
    let center = textureSample(source, source_sampler, uv + rotate(to_center, turn) / size).rgb;
    // A dot's area follows lightness, which is about the square root of light.
    let radius = 0.5 * spacing * sqrt(sqrt(saturate(luma(center))));
    let printed = vec4(center * coverage(length(to_center) - radius), 1.0);
    return atop(printed * settings.intensity, color);
}
