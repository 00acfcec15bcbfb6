// @effect space=srgb Ground mist that needs no depth.
// @param density float 0.3 0 1 step=0.01 Its opacity at the bottom
// @param height float 0.3 0 1 step=0.01 How much of the screen it covers
// @param color_r float 0.7 hidden=true The mist's red
// @param color_g float 0.75 hidden=true The mist's green
// @param color_b float 0.8 hidden=true The mist's blue
#import lacquer::shapes::ease

struct Settings {
    density: f32,
    height: f32,
    color_r: f32,
    color_g: f32,
    color_b: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    let mist = settings.density * ease(1.0 - settings.height, 1.0, uv.y);
    return vec4(mix(color.rgb, vec3(settings.color_r, settings.color_g, settings.color_b), mist), color.a);
}
