// @effect space=srgb Cuts each channel into a few flat bands.
// @param levels float 8 2 64 step=1 Bands in each channel

struct Settings {
    levels: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let levels = max(settings.levels, 2.0);
    return vec4(saturate(floor(color.rgb * levels) * (1.0 / (levels - 1.0))), color.a);
}
