// @morph Fades through a mosaic that grows coarse and then fine again.
// @param squaresMin vec2 20 20 1 100 Cells across and down, half way through
// @param steps float 50 0 100 The cells change size in this many jumps; 0 is smooth
#import lacquer::filter::{content_point, content_rect_size, morph_progress}
#import lacquer::morph::{both_at, in_box, pinned}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let progress = morph_progress();
    let from_end = min(progress, 1.0 - progress);
    let stepped = select(from_end, ceil(from_end * steps) / steps, steps > 0.0);
    let cell = max(2.0 * stepped * content_rect_size() / max(squaresMin, vec2(1e-3)), vec2(1.0));
    let point = content_point(uv);
    return pinned(uv, in_box(point) * both_at((floor(point / cell) + 0.5) * cell, progress));
}
