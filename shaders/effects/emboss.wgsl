// @effect space=srgb alpha=premultiplied A grey relief, as if stamped in metal.
// @param strength float 1 0 3 step=0.01 How deep it is
// @param mix_amount float 0.5 0 1 step=0.01 From the picture to the relief
#import lacquer::composite::atop
#import lacquer::edges::level_at

struct Settings {
    strength: f32,
    mix_amount: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let slope = level_at(source, pixel - 1) - level_at(source, pixel + 1);
    let relief = vec4(vec3(saturate(0.5 + slope * settings.strength)), 1.0);
    return atop(relief * settings.mix_amount, textureLoad(source, pixel, 0));
}
