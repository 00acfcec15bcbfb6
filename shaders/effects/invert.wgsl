// @effect space=srgb A photographic negative.
// @param intensity float 1 0 1 step=0.01 From the picture to its negative

struct Settings {
    intensity: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    return vec4(mix(color.rgb, saturate(1.0 - color.rgb), settings.intensity), color.a);
}
