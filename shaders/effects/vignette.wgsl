// @effect space=srgb Darkens the picture toward its corners.
// @param intensity float 0.5 0 1 step=0.01 How dark it gets
// @param radius float 0.4 0 1.5 step=0.01 Where it starts: 0 is the centre, and 1 a corner
// @param smoothness float 0.7 0.01 1.5 step=0.01 How much further out it is at its darkest

struct Settings {
    intensity: f32,
    radius: f32,
    smoothness: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let outward = length(uv - 0.5) * sqrt(2.0);
    let t = saturate((outward - settings.radius) * (1.0 / max(settings.smoothness, 1e-4)));
    return vec4(color.rgb * (1.0 - settings.intensity * t * t * (3.0 - 2.0 * t)), color.a);
}
