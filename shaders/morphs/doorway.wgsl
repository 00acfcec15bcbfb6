// @morph The old image swings away as a pair of doors, and the new one comes out of the dark behind them.
// @param perspective float 0.5 0 1 How close the eye is
// @param zoom float 0.2 0 1 How much larger the new image starts
#import lacquer::filter::{content_point, content_rect_size, morph_progress}
#import lacquer::morph::{hit_card, in_box, lit, new_at, old_at, pinned}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let progress = morph_progress();
    let point = content_point(uv);
    let middle = 0.5 * content_rect_size();
    let eye_distance = middle.x * mix(8.0, 1.5, sqrt(saturate(perspective)));
    // The doors open until the eye sees them edge on. The right one is the left one in a mirror.
    let angle = progress * atan2(eye_distance, -middle.x);
    let side = select(1.0, -1.0, point.x > middle.x);
    let seen = vec2(middle.x - abs(point.x - middle.x), point.y - middle.y);
    let ends = vec2(0.0, middle.x + 0.5 * (1.0 - progress));
    let door = hit_card(seen, ends, middle.y, -angle, middle.x, eye_distance);
    let light = 1.0 - 0.65 * sin(angle) * mix(0.3, 1.0, saturate(door.point.x / middle.x));
    let front = lit(old_at(middle + vec2(side * (door.point.x - middle.x), door.point.y)), light);

    let far = (1.0 - progress) * (1.0 - progress);
    let room = lit(new_at(middle + (point - middle) / (1.0 + max(zoom, 0.0) * far)), 1.0 - 0.8 * far);
    return pinned(uv, mix(room, front, door.cover) * in_box(point));
}
