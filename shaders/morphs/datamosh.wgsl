// @morph A video that has lost its key frame: blocks slide and smear until the new image breaks through.
// @param block length 16 4 64 The size of the blocks
// @param strength float 1 0 3 How far they slide
// @param seed float 0 0 100 Picks the pattern
#import lacquer::color::luma
#import lacquer::composite::split_channels
#import lacquer::filter::{content_point, morph_progress, premultiply, unpremultiply}
#import lacquer::morph::{both_at, in_box, new_at, pinned, swell, tile_at}
#import lacquer::noise::{cell_of, random_bytes, value_noise}

/// The damage changes in jumps, as a video's frames do.
const frames = 14.0;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let progress = morph_progress();
    let damage = strength * swell(progress) * swell(progress);
    let point = content_point(uv);
    let tile = tile_at(point, block);
    let field = tile.centre / (tile.size * vec2(7.0, 3.0)) + seed * vec2(7.31, 3.17);
    let frame = floor(progress * frames);
    let luck = random_bytes(cell_of(vec3(floor(tile.centre / (tile.size * vec2(5.0, 1.0))), frame)));

    // Neighbouring blocks share their motion, and a few rows tear sideways.
    let drift = vec2(value_noise(field), value_noise(field.yx + 31.0)) - 0.5 + 0.15 * (tile.random.xy - 0.5);
    let tear = select(0.0, 8.0 * (luck.y - 0.5), luck.x < 0.12);
    var at = point - round(damage * tile.size * (4.0 * drift + vec2(tear, 0.0)));
    // Some repeat one row of pixels, and some keep only their lowest frequencies.
    if luck.z < 0.2 * damage {
        at.y -= point.y - tile.centre.y;
    } else if tile.random.z < 0.25 * damage {
        at = (floor(at * 3.0 / tile.size) + 0.5) * tile.size / 3.0;
    }

    let turn = mix(0.2, 0.85, mix(value_noise(0.7 * field + 11.0), tile.random.w, 0.3));
    let is_new = step(turn, progress);
    let split = vec2(0.25 * damage * tile.size.x * luck.w, 0.0);
    let fringed = split_channels(both_at(at + split, is_new), both_at(at, is_new), both_at(at - split, is_new));
    let moved = unpremultiply(fringed);
    // Just before a block turns, it has the new image's shading in the old one's colours.
    let ghost = (1.0 - is_new) * step(turn - 0.18, progress) * saturate(damage);
    let relit = (luma(unpremultiply(new_at(point)).rgb) + 0.02) / (luma(moved.rgb) + 0.02);
    return pinned(uv, premultiply(vec4(saturate(moved.rgb * mix(1.0, relit, ghost)), moved.a)) * in_box(point));
}
