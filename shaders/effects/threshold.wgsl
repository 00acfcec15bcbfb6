// @effect space=srgb Cuts the picture into black and white.
// @param threshold float 0.5 0 1 step=0.01 The luma of the cut
// @param smoothness float 0.05 0 0.5 step=0.01 How far a ramp extends on each side of it
#import lacquer::color::luma
#import lacquer::shapes::ease

struct Settings {
    threshold: f32,
    smoothness: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let white = ease(-settings.smoothness, settings.smoothness, luma(color.rgb) - settings.threshold);
    return vec4(vec3(white), color.a);
}
