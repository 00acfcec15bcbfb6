// @effect order=-300 sampler=linear alpha=premultiplied Smooths jagged edges in one pass.
// @param threshold float 0.08 0.02 0.3 step=0.01 The least contrast that is an edge
// @param subpixel float 0.5 0 1 step=0.01 How much detail of one pixel is softened
//
// After Lottes, "FXAA" (2009). It blends in linear light, by the area that the edge covers.
#import lacquer::antialias::step_area
#import lacquer::color::luma

struct Settings {
    threshold: f32,
    subpixel: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

/// Alpha counts, so that a black shape on nothing has edges.
fn level(color: vec4f) -> f32 {
    return luma(color.rgb) + color.a;
}

fn level_at(pixel: vec2i) -> f32 {
    return level(textureLoad(source, pixel, 0));
}

/// Roughly as the eye judges it.
fn lightness(color: vec4f) -> f32 {
    return sqrt(max(luma(color.rgb), 0.0)) + color.a;
}

/// Follows the edge between a row of level `own` and one of `own + contrast`, from `start`, a third of the way from
/// the first to the second: off the middle, a thin line that changes rows shows too. Gives the pixels that it passed,
/// and 1 if the other level then takes over the own row, or else 0.
fn follow(start: vec2f, direction: vec2f, own: f32, contrast: f32) -> vec2f {
    let texel = 1.0 / vec2f(textureDimensions(source));
    var passed = 0.0;
    for (var i = 0; i < 12; i++) {
        // Further out, a tap falls between pixels, and stands for two or for four.
        let stride = select(select(4.0, 2.0, i < 9), 1.0, i < 5);
        let tap = start + direction * (passed + 0.5 + 0.5 * stride);
        let change = (level(textureSampleLevel(source, source_sampler, tap * texel, 0.0)) - own) / contrast - 1.0 / 3.0;
        if abs(change) > 0.15 {
            let past_end = max(1.5 * change, -3.0 * change);
            return vec2(passed + (stride - 1.0) * saturate(1.25 - past_end), f32(change > 0.0));
        }
        passed += stride;
    }
    return vec2(passed, 0.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let color = textureLoad(source, pixel, 0);
    let north = textureLoad(source, pixel + vec2(0, -1), 0);
    let south = textureLoad(source, pixel + vec2(0, 1), 0);
    let west = textureLoad(source, pixel + vec2(-1, 0), 0);
    let east = textureLoad(source, pixel + vec2(1, 0), 0);
    let seen = abs(vec4(lightness(north), lightness(south), lightness(west), lightness(east)) - lightness(color));
    if all(seen <= vec4(max(settings.threshold, 1e-3))) {
        return color;
    }

    // The edge lies across the axis on which the 3x3 neighbourhood bends most.
    let above = vec3(level_at(pixel + vec2(-1, -1)), level(north), level_at(pixel + vec2(1, -1)));
    let row = vec3(level(west), level(color), level(east));
    let below = vec3(level_at(pixel + vec2(-1, 1)), level(south), level_at(pixel + vec2(1, 1)));
    const bend = vec3(1.0, -2.0, 1.0);
    const spread = vec3(1.0, 2.0, 1.0);
    let horizontal = dot(abs(above - 2.0 * row + below), spread)
        >= dot(abs(vec3(dot(above, bend), dot(row, bend), dot(below, bend))), spread);
    let sides = select(row.xz, vec2(above.y, below.y), horizontal) - row.y;
    let is_before = abs(sides.x) >= abs(sides.y);
    let contrast = select(sides.y, sides.x, is_before);
    if abs(contrast) < 1e-5 {
        return color;
    }

    let along = select(vec2(0.0, 1.0), vec2(1.0, 0.0), horizontal);
    let start = position.xy + along.yx * select(1.0, -1.0, is_before) / 3.0;
    let back = follow(start, -along, row.y, contrast);
    let ahead = follow(start, along, row.y, contrast);
    let span = back.x + ahead.x + 1.0;
    let covered = back.y * step_area(back.x, span) + ahead.y * step_area(ahead.x, span);

    // Beside a straight edge a pixel differs from its ring by a third of the contrast. More than that is fine detail.
    let ring = (dot(above + below, spread) + 2.0 * (row.x + row.z)) / 12.0;
    let detail = saturate(1.5 * abs((ring - row.y) / contrast) - 0.5);

    let other = select(select(east, west, is_before), select(south, north, is_before), horizontal);
    return mix(color, other, max(covered, detail * detail * settings.subpixel));
}
