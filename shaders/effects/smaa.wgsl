// @effect order=-300 alpha=premultiplied Smooths jagged edges by their shapes, and keeps corners and texture sharp.
// @param threshold float 0.08 0.02 0.3 step=0.01 The least contrast that is an edge
// @param corner_rounding float 0 0 1 step=0.01 How much right angles are smoothed
// @pass edges entry=find_edges
// @pass weights entry=weigh
//
// SMAA 1x, after Jimenez et al., "SMAA: Enhanced Subpixel Morphological Antialiasing" (2012). The areas that the paper
// keeps in a texture are worked out here. Edges are followed from vertex to vertex; a pixel's is its top left corner.
#import lacquer::antialias::step_area

struct Settings {
    threshold: f32,
    corner_rounding: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(2) var<uniform> settings: Settings;
// Whether a pixel has an edge at its top, and at its left.
@group(0) @binding(3) var edges: texture_2d<f32>;
// What a pixel takes from the one above, and gives to it; then the same for the one on its left.
@group(0) @binding(4) var weights: texture_2d<f32>;

const right = vec2(1, 0);
const down = vec2(0, 1);

/// Roughly as the eye judges it.
fn seen(pixel: vec2i) -> vec4f {
    let color = textureLoad(source, pixel, 0);
    return vec4(sqrt(max(color.rgb, vec3(0.0))), color.a);
}

fn contrast(a: vec4f, b: vec4f) -> f32 {
    let apart = abs(a - b);
    return max(max(apart.r, apart.g), max(apart.b, apart.a));
}

@fragment
fn find_edges(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let own = seen(pixel);
    let above = seen(pixel - down);
    let left = seen(pixel - right);
    let found = vec2(contrast(own, above), contrast(own, left));
    if all(found <= vec2(settings.threshold)) {
        return vec4(0.0);
    }
    // An edge next to one of twice its contrast goes unnoticed.
    let after = vec2(contrast(own, seen(pixel + down)), contrast(own, seen(pixel + right)));
    let before = vec2(contrast(above, seen(pixel - 2 * down)), contrast(left, seen(pixel - 2 * right)));
    let rivals = max(found, max(after, before));
    return vec4(vec2f(found > vec2(max(settings.threshold, 0.5 * max(rivals.x, rivals.y)))), 0.0, 0.0);
}

/// Whether an edge leaves `vertex` by `step`, which is one pixel long.
fn has_edge(vertex: vec2i, step: vec2i) -> bool {
    let pixel = min(vertex, vertex + step);
    let found = textureLoad(edges, pixel, 0);
    return select(found.y, found.x, step.y == 0) > 0.0 && all(vec2u(pixel) < textureDimensions(edges));
}

struct Stairs {
    steps: i32,
    end: vec2f,
    last: vec2f,    // The step that reached the end,
    doubled: bool,  // and whether the edge goes straight on from there.
}

/// Follows edges that go by `turn` and by `arrival` alternately.
fn climb(start: vec2i, arrival: vec2i, turn: vec2i) -> Stairs {
    const reach = 16;
    var vertex = start;
    var last = arrival;
    var steps = 0;
    for (; steps < reach; steps++) {
        let next = arrival + turn - last;
        if !has_edge(vertex, next) {
            break;
        }
        vertex += next;
        last = next;
    }
    return Stairs(steps, vec2f(vertex), vec2f(last), steps < reach && has_edge(vertex, last));
}

/// The areas on each side of the edge, if it is part of a diagonal that goes by `along` and `turn`; or else negative.
fn diagonal_areas(vertex: vec2i, along: vec2i, turn: vec2i) -> vec2f {
    let back = climb(vertex, -along, -turn);
    let ahead = climb(vertex + along, along, turn);
    if back.steps + ahead.steps < 4 {
        return vec2(-1.0);
    }
    // The line passes through the middle of each last step, be it single or double. Double steps on different axes
    // mean a curve, which such a chord would cut into.
    let is_curve = back.doubled && ahead.doubled && dot(back.last, ahead.last) == 0.0;
    let start = back.end - select(0.5, 0.0, back.doubled && !is_curve) * back.last;
    let end = ahead.end - select(0.5, 0.0, ahead.doubled && !is_curve) * ahead.last;
    let frame = mat2x2f(vec2f(along), vec2f(along.yx));
    let origin = (start - vec2f(vertex)) * frame;
    let line = (end - start) * frame;
    let slope = line.y / line.x;
    let heights = origin.y + slope * (vec2(0.0, 1.0) - origin.x);
    let own = max(heights, vec2(0.0));
    let other = min(heights, vec2(0.0));
    return abs(vec2(own.y * own.y - own.x * own.x, other.y * other.y - other.x * other.x) / (2.0 * slope));
}

struct Run {
    length: f32,
    turns: vec2<bool>,  // Whether it ends at an edge that goes by `across`, and by its opposite.
    rounding: vec2f,    // For each, less than 1 if that edge is long, and so makes a corner.
}

/// Whether an edge that turns at `vertex` goes on for a second pixel, and not as the far side of a thin line.
fn is_corner(vertex: vec2i, step: vec2i, turn: vec2i) -> bool {
    return has_edge(vertex + turn, turn) && !has_edge(vertex + turn, step);
}

fn follow(start: vec2i, step: vec2i, across: vec2i) -> Run {
    var vertex = start;
    var turns = vec2(false);
    for (var i = 0; i < 48; i++) {
        turns = vec2(has_edge(vertex, across), has_edge(vertex, -across));
        if any(turns) || !has_edge(vertex, step) {
            break;
        }
        vertex += step;
    }
    let corners = vec2(is_corner(vertex, step, across), is_corner(vertex, step, -across));
    let rounding = select(vec2(1.0), vec2(saturate(settings.corner_rounding)), corners);
    return Run(f32(dot(vertex - start, step)), turns, rounding);
}

/// An end that turns both ways is taken to go the other way from the far end.
fn end_areas(end: Run, far: Run) -> vec2f {
    let turns = select(end.turns, far.turns.yx & !far.turns, all(end.turns));
    return vec2f(turns) * end.rounding * step_area(end.length, end.length + far.length + 1.0);
}

/// How much the line behind an edge cuts off the pixel at `vertex`, and off the pixel across the edge.
fn areas(vertex: vec2i, along: vec2i) -> vec2f {
    if !has_edge(vertex, along) {
        return vec2(0.0);
    }
    let across = along.yx;
    var diagonal = diagonal_areas(vertex, along, across);
    if diagonal.x < 0.0 {
        diagonal = diagonal_areas(vertex, along, -across);
    }
    if diagonal.x >= 0.0 {
        return diagonal;
    }
    let back = follow(vertex, -along, across);
    let ahead = follow(vertex + along, along, across);
    return end_areas(back, ahead) + end_areas(ahead, back);
}

@fragment
fn weigh(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    if all(textureLoad(edges, pixel, 0).xy == vec2(0.0)) {
        return vec4(0.0);
    }
    return vec4(areas(pixel, right), areas(pixel, down));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(source, pixel, 0);
    let own = textureLoad(weights, pixel, 0);
    let has_next = vec2f(vec2u(pixel + 1) < textureDimensions(source));
    let vertical = vec2(own.x, textureLoad(weights, pixel + down, 0).y * has_next.y);
    let horizontal = vec2(own.z, textureLoad(weights, pixel + right, 0).w * has_next.x);

    let is_vertical = vertical.x + vertical.y >= horizontal.x + horizontal.y;
    let shares = select(horizontal, vertical, is_vertical);
    if shares.x + shares.y == 0.0 {
        return color;
    }
    let step = select(right, down, is_vertical);
    let taken = textureLoad(source, pixel - step, 0) * shares.x + textureLoad(source, pixel + step, 0) * shares.y;
    return color * (1.0 - shares.x - shares.y) + taken;
}
