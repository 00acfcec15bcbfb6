// @filter outset=outset Pulls the red and blue images apart.
// @param offset length 4 0 30 How far red moves; blue goes the other way
// @param angle angle 0 -180 180 Which way, clockwise from the right
// @param rotation float 0 -10 10 Degrees that red turns clockwise about the centre
// @identity offset=0
#import lacquer::filter::{content_point, content_rect_size, sample_source, uv_of_point}
#import lacquer::shapes::{heading, rotate}

fn outset() -> f32 { return abs(offset) + select(0.0, 16.0, rotation != 0.0); }

/// The image that has moved as red does, for a `way` of 1, or as blue does, for -1.
fn moved(uv: vec2f, way: f32) -> vec4f {
    let centre = 0.5 * content_rect_size();
    let shifted = content_point(uv) - centre - way * offset * heading(angle);
    return sample_source(uv_of_point(centre + rotate(shifted, heading(-way * radians(rotation)))));
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let red = moved(uv, 1.0);
    let green = sample_source(uv);
    let blue = moved(uv, -1.0);
    return vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}
