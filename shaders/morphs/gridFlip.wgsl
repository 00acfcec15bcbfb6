// @morph Tiles turn over, with the new image on their backs.
// @param size length 64 4 300 Of a tile
// @param spread float 0.55 0 1 How long the last tile waits
// @param randomness float 0.5 0 1 0 turns them from left to right
#import lacquer::filter::content_point
#import lacquer::morph::{across, both_at, hit_card, in_box, lit, pinned, staggered, swell, tile_at}
#import lacquer::shapes::tau

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = content_point(uv);
    let tile = tile_at(point, size);
    let turn = mix(across(tile.centre, vec2(1.0, 0.0)), tile.random.x, randomness);
    let progress = smoothstep(0.0, 1.0, staggered(turn, spread));
    let lift = swell(progress);

    // It sinks as it turns, so that its near edge stays within its cell. At rest it overlaps the next.
    let half_size = 0.5 * tile.size + 0.5 * (1.0 - lift);
    let seen = (point - tile.centre) * (1.0 + 0.26 * lift);
    let ends = vec2(-half_size.x, half_size.x);
    let card = hit_card(seen, ends, half_size.y, 0.5 * tau * progress, 0.0, 2.5 * tile.size.x);
    let is_back = step(0.5, progress);
    let face = both_at(tile.centre + card.point * vec2(1.0 - 2.0 * is_back, 1.0), is_back);
    return pinned(uv, lit(face, 1.0 + mix(-0.6, 0.3, is_back) * lift * lift) * card.cover * in_box(point));
}
