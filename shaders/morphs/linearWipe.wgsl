// @morph A straight front crosses the box.
// @param angle angle 0 0 360 Which way it travels, clockwise from the right
// @param softness length 0 0 200 How far the blend reaches to each side of it
#import lacquer::filter::{content_point, content_rect_size, morph_progress}
#import lacquer::morph::{across, revealed}
#import lacquer::shapes::{ease, heading, span_along}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let band = max(softness, 0.5) / span_along(content_rect_size(), heading(angle));
    let front = mix(-band, 1.0 + band, morph_progress());
    return revealed(uv, 1.0 - ease(front - band, front + band, across(content_point(uv), heading(angle))));
}
