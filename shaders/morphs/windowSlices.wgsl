// @morph The slats of a blind turn, one after another.
// @param count float 12 1 60 How many slats
// @param angle angle 0 0 360 Which way the wave travels, clockwise from the right
// @param spread float 0.55 0 1 How long the last slat waits
#import lacquer::filter::{content_point, content_rect_size}
#import lacquer::morph::{across, revealed, staggered}
#import lacquer::shapes::{heading, span_along}

/// How much of the way up to `at` is open, where each slat is 1 wide.
fn open_before(at: f32, open: f32) -> f32 { return floor(at) * open + min(fract(at), open); }

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let slats = max(round(count), 1.0);
    let at = slats * across(content_point(uv), heading(angle));
    let open = smoothstep(0.0, 1.0, staggered(floor(at) / max(slats - 1.0, 1.0), spread));
    let pixel = slats / span_along(content_rect_size(), heading(angle));
    return revealed(uv, saturate((open_before(at + 0.5 * pixel, open) - open_before(at - 0.5 * pixel, open)) / pixel));
}
