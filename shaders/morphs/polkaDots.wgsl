// @morph Dots of the new image swell until they meet.
// @param spacing length 28 4 200 From one dot to the next
// @param origin vec2 0 0 0 1 Where the first dot is, over the box
// @param spread float 0.45 0 1 How long the furthest dot waits
#import lacquer::filter::{content_point, content_rect_size}
#import lacquer::morph::{revealed, staggered, to_furthest_corner}
#import lacquer::shapes::coverage

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let start = origin * content_rect_size();
    let furthest = to_furthest_corner(start);
    let point = content_point(uv) - start;
    // A honeycomb: every other row is half a step along.
    let pitch = max(spacing, 2.0) * vec2(1.0, 0.8660254);
    let full = pitch.x / sqrt(3.0) + 1.0;
    var cover = 0.0;
    for (var i = 0; i < 4; i++) {
        let row = floor(point.y / pitch.y) + f32(i / 2);
        let centre = pitch * vec2(floor(point.x / pitch.x - 0.5 * row) + f32(i % 2) + 0.5 * row, row);
        let radius = full * staggered(length(centre) / furthest, spread);
        cover = max(cover, coverage(distance(point, centre) - radius + 0.5));
    }
    return revealed(uv, cover);
}
