// @morph A clock's hand sweeps the new image in.
// @param angle angle 0 0 360 Where it starts, clockwise from upward
// @param softness angle 25 0 180 How far the blend trails behind it
// @param center vec2 0.5 0.5 0 1 Its pivot, over the box
#import lacquer::filter::{content_point, content_rect_size, morph_progress}
#import lacquer::morph::revealed
#import lacquer::shapes::{ease, heading, rotate, tau}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = rotate(content_point(uv) - center * content_rect_size(), heading(-angle));
    let from_start = atan2(abs(point.x), -point.y - 1e-6);
    let trail = max(softness, 1.0 / max(length(point), 1.0));
    let hand = morph_progress() * (tau + trail);
    let shares = vec2(ease(0.0, trail, hand - from_start), ease(0.0, trail, hand - tau + from_start));
    // The two sides of the starting line are mixed over one pixel.
    return revealed(uv, mix(shares.y, shares.x, saturate(point.x + 0.5)));
}
