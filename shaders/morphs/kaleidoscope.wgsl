// @morph The old image folds into a turning rosette, which unfolds as the new one.
// @param segments float 6 2 16 How many petals
// @param twist angle 120 -360 360 How far it turns
#import lacquer::filter::{content_point, content_rect_size, morph_progress}
#import lacquer::morph::{both_at, in_box, pinned}
#import lacquer::shapes::{heading, tau}

/// Rises from 0 to `limit` and falls again, over and over.
fn zigzag(at: vec2f, limit: vec2f) -> vec2f {
    return limit * abs(2.0 * fract(0.5 * at / limit + 0.5) - 1.0);
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let progress = morph_progress();
    let size = content_rect_size();
    let point = content_point(uv) - 0.5 * size;
    let spin = twist * (progress - 0.5);

    // Mirrors stand in wedges about the centre, and in rings around it.
    let mirrors = vec2(0.5 * tau / max(round(segments), 1.0), 0.45 * min(size.x, size.y));
    let folded = zigzag(vec2(atan2(point.y, point.x + 1e-6) + spin, length(point)), mirrors);
    let rosette = (folded.y * heading(folded.x - spin) - 0.3 * mirrors.y * heading(-spin)) * 1.3;
    let at = mix(point, rosette, smoothstep(0.0, 0.38, min(progress, 1.0 - progress)));
    let color = both_at(zigzag(0.5 * size + at, size), smoothstep(0.4, 0.6, progress));
    return pinned(uv, color * in_box(content_point(uv)));
}
