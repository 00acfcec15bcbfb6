// @effect space=srgb The brown tone of an old print.
// @param intensity float 1 0 1 step=0.01 How much of the colour it replaces
// @param tone_r float 1.2 hidden=true The tone's red
// @param tone_g float 1 hidden=true The tone's green
// @param tone_b float 0.8 hidden=true The tone's blue
#import lacquer::color::luma

struct Settings {
    intensity: f32,
    tone_r: f32,
    tone_g: f32,
    tone_b: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let toned = luma(color.rgb) * vec3(settings.tone_r, settings.tone_g, settings.tone_b);
    return vec4(mix(color.rgb, toned, settings.intensity), color.a);
}
