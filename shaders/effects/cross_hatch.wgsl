// @effect space=srgb Pen hatching on grey paper.
// @param density float 30 2 100 step=1 Lines in about 314 pixels
// @param thickness float 0.1 0.01 0.5 step=0.01 How wide the strokes are
// @param angle float 0.785 0 1.57 step=0.01 Their slope, in radians
// @param brightness float 0.9 0 1 step=0.01 The paper's level
#import lacquer::color::luma
#import lacquer::shapes::{coverage, ease, heading}

struct Settings {
    density: f32,
    thickness: f32,
    angle: f32,
    brightness: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

/// The paper that one set of lines leaves bare. Strokes taper in at the level `start`, and swell as it gets darker.
fn bare(across: f32, spacing: f32, level: f32, start: f32) -> f32 {
    let pressure = saturate((start - level) * 12.0) + 2.0 * saturate(start - level);
    let width = settings.thickness * spacing * pressure;
    let from_line = abs(fract(across / spacing) - 0.5) * spacing;
    return 1.0 - min(coverage(from_line - 0.5 * width), width);
}

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let level = luma(color.rgb);
    let spacing = 314.0 / max(settings.density, 0.01);
    let along = position.xy * heading(settings.angle).yx;
    let hatched = bare(along.y + along.x, spacing, level, 0.75) * bare(along.y - along.x, spacing, level, 0.5);
    let wash = 0.5 + 0.5 * ease(0.2, 0.3, level);
    return vec4(vec3(settings.brightness * hatched * wash), color.a);
}
