// @effect alpha=premultiplied A honeycomb mosaic.
// @param hex_size float 10 2 50 step=0.1 From a hexagon's centre to a corner, in pixels
#import lacquer::shapes::coverage

struct Settings {
    hex_size: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;

fn color_at(center: vec2f) -> vec4f {
    return textureLoad(source, vec2i(center + 0.01), 0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let side = max(settings.hex_size, 0.5);
    // The centres form two rectangular grids, one in the gaps of the other.
    let period = side * vec2(3.0, sqrt(3.0));
    let first = floor(position.xy / period + 0.501) * period;
    let second = (floor(position.xy / period + 0.001) + 0.5) * period;
    let past_border = dot(position.xy - 0.5 * (first + second), second - first) / period.y;
    return mix(color_at(second), color_at(first), coverage(past_border));
}
