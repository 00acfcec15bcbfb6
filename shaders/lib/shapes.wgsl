// Curves, distances and anti-aliased edges.
#define_import_path lacquer::shapes

const tau = 6.2831853;

/// `smoothstep` that is a clean step, not undefined, where `high` is not above `low`.
fn ease(low: f32, high: f32, x: f32) -> f32 {
    let t = saturate((x - low) / max(high - low, 1e-6));
    return t * t * (3.0 - 2.0 * t);
}

/// The unit vector at `angle` radians from +x, toward +y.
fn heading(angle: f32) -> vec2f {
    return vec2(cos(angle), sin(angle));
}

/// Turns `point` about the origin, as far as the unit vector `turn` is from +x.
fn rotate(point: vec2f, turn: vec2f) -> vec2f {
    return point.x * turn + point.y * vec2(-turn.y, turn.x);
}

/// How far a box reaches along a unit vector, from its first corner to its last.
fn span_along(size: vec2f, direction: vec2f) -> f32 {
    return dot(size, abs(direction));
}

/// Where a point of that box lies on the way: from 0 at the first corner to 1 at the last.
fn share_along(point: vec2f, size: vec2f, direction: vec2f) -> f32 {
    return dot(point - 0.5 * size, direction) / span_along(size, direction) + 0.5;
}

/// From the outline of a box about the origin, with corners of `radius`. Negative inside.
fn box_distance(point: vec2f, half_size: vec2f, radius: f32) -> f32 {
    let beyond = abs(point) - half_size + radius;
    return length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

/// How much of a pixel a shape covers, from the signed distance to its outline in pixels.
fn coverage(pixels: f32) -> f32 {
    return saturate(0.5 - pixels);
}

/// The coverage at `position` of a bar at each end of a span. All are in pixels but `softness`, a fraction of the bar.
fn bars(position: f32, span: f32, bar: f32, softness: f32) -> f32 {
    let feather = max(softness * bar, 0.5);
    return 1.0 - ease(bar - feather, bar + feather, min(position, span - position));
}
