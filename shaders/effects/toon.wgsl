// @effect space=srgb sampler=linear alpha=premultiplied Cel shading: flat colours and ink lines.
// @param levels float 4 2 16 step=1 Steps of brightness
// @param edge_threshold float 0.1 0 1 step=0.01 The step in luma that gets a line
// @param edge_thickness float 1 0.5 5 step=0.1 About half a line's width, in pixels
// @param saturation_boost float 1.2 0 3 step=0.01 1 leaves the saturation alone
#import lacquer::color::{unpremultiply, with_saturation}
#import lacquer::edges::{ink, wide_sobel}

struct Settings {
    levels: f32,
    edge_threshold: f32,
    edge_thickness: f32,
    saturation_boost: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let color = textureSample(source, source_sampler, uv);
    // The channels step together, led by the brightest. Apart, they would turn every soft tint into a false hue.
    let rgb = saturate(unpremultiply(color).rgb);
    let brightest = max(max(rgb.r, rgb.g), max(rgb.b, 1e-4));
    let levels = max(settings.levels, 2.0);
    let banded = rgb * (saturate(floor(brightest * levels + 1e-3) / (levels - 1.0)) / brightest);
    let paint = saturate(with_saturation(banded, settings.saturation_boost));
    let line = ink(0.25 * wide_sobel(source, source_sampler, uv, settings.edge_thickness), settings.edge_threshold);
    return vec4(paint * (1.0 - line), 1.0) * color.a;
}
