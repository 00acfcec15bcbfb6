// @effect space=srgb Saturates muted colours more than vivid ones.
// @param intensity float 0.5 -1 2 step=0.01 Below 0 mutes

struct Settings {
    intensity: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let mean = dot(color.rgb, vec3(1.0 / 3.0));
    let chroma = max(color.r, max(color.g, color.b)) - min(color.r, min(color.g, color.b));
    let push = settings.intensity * saturate(1.0 - chroma);
    return vec4(saturate(color.rgb + (color.rgb - mean) * push), color.a);
}
