// @effect space=srgb The small palette of an old computer.
// @param num_colors int 8 hidden=true Steps in each channel
// @param dithering float 0.5 0 1 step=0.01 How much ordered pattern hides the bands
#import lacquer::noise::bayer

struct Settings {
    num_colors: u32,
    dithering: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let steps = f32(max(settings.num_colors, 1u));
    let bias = bayer(vec2u(position.xy)) * settings.dithering;
    return vec4(max(floor(color.rgb * steps + bias), vec3(0.0)) / steps, color.a);
}
