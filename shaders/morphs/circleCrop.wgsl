// @morph An iris closes on the old image and opens on the new.
// @param center vec2 0.5 0.5 0 1 Of the iris, over the box
// @param color color transparent What shows outside it
// @param softness length 0 0 100 Of its edge
#import lacquer::filter::{
    content_point, content_rect_size, morph_progress, morph_sample_from, morph_sample_to, premultiply,
}
#import lacquer::morph::{in_box, pinned, to_furthest_corner}
#import lacquer::shapes::ease

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let middle = center * content_rect_size();
    let edge = max(softness, 1.0);
    let radius = abs(1.0 - 2.0 * morph_progress()) * (to_furthest_corner(middle) + edge);
    let picture = select(morph_sample_from(uv), morph_sample_to(uv), morph_progress() > 0.5);
    let point = content_point(uv);
    let ground = premultiply(color) * in_box(point);
    return pinned(uv, mix(picture, ground, ease(radius - edge, radius, distance(point, middle))));
}
