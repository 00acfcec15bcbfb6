// @effect alpha=premultiplied Cuts the picture down to a UI card, with a slider and a switch beside it.
#import lacquer::composite::over
#import lacquer::shapes::{box_distance, coverage}

@group(0) @binding(0) var source: texture_2d<f32>;

/// A rounded box, on a grid that is 24 across.
fn cover(position: vec2f, centre: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let unit = f32(textureDimensions(source).x) / 24.0;
    return coverage(unit * box_distance(position / unit - centre, half_size, radius));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = position.xy;
    let white = vec4(1.0);
    var color = saturate(textureLoad(source, vec2i(at), 0)) * cover(at, vec2(9.5, 6.75), vec2(7.5, 4.75), 1.0);
    color = over(0.35 * white * cover(at, vec2(20.5, 4.75), vec2(0.3, 2.75), 0.3), color);
    color = over(white * cover(at, vec2(20.5, 4.0), vec2(0.8), 0.8), color);
    color = over(vec4(0.02, 0.55, 0.2, 1.0) * cover(at, vec2(20.5, 10.5), vec2(1.75, 1.0), 1.0), color);
    return over(white * cover(at, vec2(21.25, 10.5), vec2(0.75), 0.75), color);
}
