// @effect space=srgb Few levels of colour, with an ordered pattern between them.
// @param color_depth float 8 2 32 step=1 Steps from black to white
// @param intensity float 1 0 1 step=0.01 How much pattern there is
#import lacquer::noise::bayer

struct Settings {
    color_depth: f32,
    intensity: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let steps = max(settings.color_depth, 1.0);
    let bias = (bayer(vec2u(position.xy)) - 0.5) * settings.intensity;
    return vec4(max(floor(color.rgb * steps + bias + 0.5), vec3(0.0)) / steps, color.a);
}
