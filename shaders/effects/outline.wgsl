// @effect space=srgb sampler=linear alpha=premultiplied Draws lines along edges.
// @param thickness float 1 0.5 5 step=0.1 About half their width, in pixels
// @param threshold float 0.1 0 1 step=0.01 The step in luma that gets a line
// @param color_r float 0 hidden=true The lines' red
// @param color_g float 0 hidden=true The lines' green
// @param color_b float 0 hidden=true The lines' blue
// @param mix_mode float 0 0 1 step=0.01 Fades the rest of the picture to black
#import lacquer::composite::atop
#import lacquer::edges::{ink, wide_sobel}

struct Settings {
    thickness: f32,
    threshold: f32,
    color_r: f32,
    color_g: f32,
    color_b: f32,
    mix_mode: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let line = ink(0.25 * wide_sobel(source, source_sampler, uv, settings.thickness), settings.threshold);
    let rest = vec4(color.rgb * (1.0 - settings.mix_mode), color.a);
    return atop(vec4(settings.color_r, settings.color_g, settings.color_b, 1.0) * line, rest);
}
