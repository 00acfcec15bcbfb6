// @effect space=srgb alpha=premultiplied Shows only edges, on black.
// @param intensity float 1 0 5 step=0.01 Gain on the gradient
// @param threshold float 0.1 0 1 step=0.01 The gradient at which an edge shows
// @param color_r float 0 hidden=true The edges' red
// @param color_g float 1 hidden=true The edges' green
// @param color_b float 0 hidden=true The edges' blue
#import lacquer::edges::{ink, sobel}

struct Settings {
    intensity: f32,
    threshold: f32,
    color_r: f32,
    color_g: f32,
    color_b: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let edge = sobel(source, pixel) * settings.intensity;
    let shown = saturate(edge) * ink(edge, settings.threshold);
    let color = vec3(settings.color_r, settings.color_g, settings.color_b);
    return vec4(shown * color, 1.0) * textureLoad(source, pixel, 0).a;
}
