// @effect space=srgb The false colours of a heat camera.
// @param intensity float 1 0 1 step=0.01 How much of the picture they replace
// @param contrast float 1.5 0.1 3 step=0.01 How fast they heat up
// @param cold_threshold float 0.3 0 1 step=0.01 The luma that is coldest
#import lacquer::color::luma

struct Settings {
    intensity: f32,
    contrast: f32,
    cold_threshold: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let level = (luma(color.rgb) - settings.cold_threshold) * settings.contrast;
    let heat = saturate(4.0 * level - vec4(0.0, 1.0, 2.0, 3.0));
    var shown = mix(vec3(0.02, 0.02, 0.25), vec3(0.5, 0.0, 0.65), heat.x);
    shown = mix(shown, vec3(1.0, 0.1, 0.05), heat.y);
    shown = mix(shown, vec3(1.0, 0.9, 0.0), heat.z);
    shown = mix(shown, vec3(1.0), heat.w);
    return vec4(mix(color.rgb, shown, settings.intensity), color.a);
}
