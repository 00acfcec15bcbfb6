// @filter outset=16 Presses a dent into the content, or raises a bulge, and lights it.
// @param x float 0.5 0 1 Of its centre, across the box
// @param y float 0.5 0 1 Of its centre, down the box
// @param strength float 0.5 -1 1 Below 0 it bulges
// @param radius float 0.8 0 2 As a share of the box's longer side
// @param light float 0 0 2 How strongly its slopes are shaded
// @param lightAngle angle -135 -180 180 Where the light comes from, clockwise from the right
// @param gloss float 0 0 2 The brightness of its highlight
// @param glossSize float 0.3 0 1 How broad that is
// @param outerSoftness float 0.5 0 1 0 makes a crease at the rim
// @param innerSoftness float 0.5 0 1 0 makes a point at the centre
// @identity strength=0
#import lacquer::composite::{atop, shaded}
#import lacquer::filter::{content_point, content_rect_size, sample_source, uniforms}
#import lacquer::shapes::heading

/// Of the dent at full strength, in radii.
const depth = 0.4;

/// From 1 at the centre to 0 at the rim, and how fast it falls.
fn profile(distance: f32) -> vec2f {
    let ends = max(vec2(1.0 - distance, distance), vec2(1e-5));
    let orders = exp2(2.0 * saturate(vec2(outerSoftness, innerSoftness)));
    let powers = pow(ends, orders);
    let height = powers.x / (powers.x + powers.y);
    return select(vec2f(), vec2(height, height * (1.0 - height) * dot(orders, 1.0 / ends)), distance < 1.0);
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let size = content_rect_size();
    let outward = content_point(uv) - vec2(x, y) * size;
    let dent = clamp(strength, -1.0, 1.0) * profile(length(outward) / max(radius * max(size.x, size.y), 1e-3));
    let color = sample_source(uv + outward * dent.x * uniforms.texel_size);

    let normal = normalize(vec3(-depth * dent.y * outward / max(length(outward), 1e-3), 1.0));
    let lamp = normalize(vec3(heading(lightAngle), 1.0));
    let halfway = normalize(lamp + vec3(0.0, 0.0, 1.0));
    // Both are relative to a flat surface, which so stays as it is.
    let diffuse = max(dot(normal, lamp), 0.0) / lamp.z - 1.0;
    let tightness = exp2(7.0 - 7.0 * saturate(glossSize));
    let shine = pow(max(vec2(dot(normal, halfway), halfway.z), vec2(1e-4)), vec2(tightness));
    let highlight = saturate(gloss * max(shine.x - shine.y, 0.0) / (1.0 - shine.y));
    return atop(vec4(highlight), shaded(color, max(1.0 + light * diffuse, 0.0)));
}
