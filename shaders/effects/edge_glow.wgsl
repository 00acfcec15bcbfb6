// @effect space=srgb alpha=premultiplied Neon edges over the picture.
// @param threshold float 0.1 0 1 step=0.01 The gradient at which edges start to glow
// @param glow_intensity float 2 0 5 step=0.01 How bright they are
// @param color_r float 0 hidden=true The glow's red
// @param color_g float 1 hidden=true The glow's green
// @param color_b float 1 hidden=true The glow's blue
#import lacquer::composite::add_light
#import lacquer::edges::sobel

struct Settings {
    threshold: f32,
    glow_intensity: f32,
    color_r: f32,
    color_g: f32,
    color_b: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let glow = max(0.5 * sobel(source, pixel) - settings.threshold, 0.0) * settings.glow_intensity;
    return add_light(textureLoad(source, pixel, 0), glow * vec3(settings.color_r, settings.color_g, settings.color_b));
}
