// @morph The right half turns over like a page of a book.
// @param perspective float 0.5 0 1 How close the eye is
// @param backward bool false Turns the left half instead
#import lacquer::filter::{content_point, content_rect_size, morph_progress}
#import lacquer::morph::{both_at, hit_card, in_box, lit, pinned, swell}
#import lacquer::shapes::tau

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let progress = morph_progress();
    let middle = 0.5 * content_rect_size();
    let mirror = vec2(select(1.0, -1.0, backward), 1.0);
    let angle = 0.5 * tau * progress;
    let lift = swell(progress);
    // The book sinks as the page rises, so that the page's near edge stays in the box.
    let eye_distance = middle.x * mix(16.0, 2.5, sqrt(saturate(perspective)));
    let seen = (content_point(uv) - middle) * mirror / (1.0 - lift * middle.x / eye_distance);

    let page = hit_card(seen, vec2(0.0, middle.x), middle.y, angle, 0.0, eye_distance);
    let is_back = step(0.5, progress);
    let face = both_at(middle + page.point * vec2(1.0 - 2.0 * is_back, 1.0) * mirror, is_back);
    let light = 1.0 - lift * lift * mix(0.5, 0.05, saturate(page.point.x / middle.x));

    // The page shades what lies under it, and a little of the other side of the spine.
    let tip = middle.x * cos(angle);
    let beyond = max(max(seen.x - max(tip, 0.0), min(tip, 0.0) - seen.x), 0.0);
    let shadow = 0.6 * lift * exp(-beyond / (0.35 * middle.x * lift + 1e-3));
    let lying = both_at(middle + seen * mirror, saturate(seen.x + 0.5)) * in_box(middle + seen);
    return pinned(uv, mix(lit(lying, 1.0 - shadow), lit(face, light), page.cover) * in_box(content_point(uv)));
}
