// @morph The old image parts in the middle, and gathers in folds at the sides.
// @param folds float 5 1 20 In each half
// @param sway float 0.5 0 1 How far the hem trails behind the rail
#import lacquer::filter::{content_point, content_rect_size, morph_sample_to}
#import lacquer::morph::{in_box, lit, old_at, pinned, staggered, swell}
#import lacquer::shapes::{coverage, tau}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = content_point(uv);
    let size = content_rect_size();
    let drop = saturate(point.y / size.y);
    let drawn = staggered(drop * drop, 0.25 * sway);
    let width = (1.0 - drawn) * 0.5 * size.x;
    let from_side = min(point.x, size.x - point.x);

    // From 0 at the side to 1 at the cloth's free edge. Where a fold turns away, more cloth fits in a pixel.
    let along = from_side / max(width, 1e-3);
    let depth = sqrt(drawn);
    let phase = tau * round(folds) * along;
    let uneven = phase + 1.3 * sin(0.37 * phase + 2.0 * drop + select(0.0, 2.0, point.x > 0.5 * size.x));
    let cloth = 0.5 * size.x * (along + 0.6 * drawn * sin(phase) / (tau * max(round(folds), 1.0)));
    let light = 1.0 + depth * (0.3 * sin(uneven) - 0.1 * cos(2.0 * uneven) - 0.22);
    let front = lit(old_at(vec2(select(cloth, size.x - cloth, point.x > 0.5 * size.x), point.y)), light);

    let shadow = 0.55 * swell(drawn) * exp(min(width - from_side, 0.0) / (0.05 * size.x));
    let cover = coverage(from_side - width + mix(-0.5, 0.5, drawn)) * in_box(point);
    return pinned(uv, mix(lit(morph_sample_to(uv), 1.0 - shadow), front, cover));
}
