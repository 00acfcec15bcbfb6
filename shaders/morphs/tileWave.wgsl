// @morph A wave crosses a grid of tiles, which shrink, change and grow back.
// @param size length 40 4 200 Of a tile
// @param angle angle 35 0 360 Which way the wave travels, clockwise from the right
// @param spread float 0.6 0 1 How long the last tile waits
// @param depth float 0.55 0 1 How far they shrink
#import lacquer::filter::content_point
#import lacquer::morph::{across, both_at, in_box, lit, pinned, staggered, swell, tile_at}
#import lacquer::shapes::{box_distance, coverage, heading}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = content_point(uv);
    let tile = tile_at(point, size);
    let progress = staggered(across(tile.centre, heading(angle)), spread);
    let dip = swell(progress) * swell(progress);
    let zoom = max(1.0 - saturate(depth) * dip, 1e-3);

    // A tile at rest overlaps the next, so that no seam shows.
    let half_size = 0.5 * tile.size * zoom + 0.5 - dip;
    let cover = coverage(box_distance(point - tile.centre, half_size, 0.5 * dip * min(half_size.x, half_size.y)));
    let face = both_at(tile.centre + (point - tile.centre) / zoom, smoothstep(0.35, 0.65, progress));
    return pinned(uv, lit(face, 1.0 + 0.25 * dip) * cover * in_box(point));
}
