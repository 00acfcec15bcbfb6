#import lacquer::lattice::{corner_number, corner_pair}
#import lacquer::safe::{smooth_between, turns_of, unit, unit_or}
#import lacquer::shading::{unit_normal, view_direction}
#import lacquer::shapes::{heading, rotate, tau}
#import lacquer::surface::point

// @node procedural/checkerboard Squares of 0 and 1 by turns.
// @in uv fallback=uv
// @in scale 8
// @out value
fn checkerboard(uv: vec2f, scale: f32) -> f32 {
    let square = floor(uv * scale);
    return 2.0 * fract(0.5 * (square.x + square.y));
}

// @node procedural/brick Gives 1 on a brick and 0 on the mortar. Every other row is moved by half a brick.
// @in uv fallback=uv
// @in scale 4 8 Bricks across, and rows down
// @in mortar 0.05 0 0.5 As a share of a brick
// @out value
fn brick(uv: vec2f, scale: vec2f, mortar: f32) -> f32 {
    let at = uv * scale;
    let within = fract(at + vec2(0.5 * floor(at.y), 0.0));
    return step(mortar, min(within.x, within.y));
}

// @node procedural/gradient A ramp across and a ramp down.
// @in uv fallback=uv
// @out u from=x
// @out v from=y
fn gradient(uv: vec2f) -> vec2f { return uv; }

// @node procedural/gradient_radial A soft disc: 1 inside, and 0 from the radius outwards.
// @in uv 0.5 0.5 fallback=uv
// @in center 0.5 0.5
// @in radius 0.5 0 1
// @in softness 0.3 0 1
// @out value
fn gradient_radial(uv: vec2f, center: vec2f, radius: f32, softness: f32) -> f32 {
    return 1.0 - smooth_between(radius - softness, radius, distance(uv, center));
}

// @node procedural/gradient_linear A ramp from 0 to 1 in any direction.
// @in uv 0.5 0.5 fallback=uv
// @in angle In radians
// @in center 0.5 0.5
// @out value
fn gradient_linear(uv: vec2f, angle: f32, center: vec2f) -> f32 {
    return saturate(0.5 + dot(uv - center, heading(angle)));
}

// @node procedural/gradient_angular A ramp from 0 to 1 round a centre.
// @in uv 0.5 0.5 fallback=uv
// @in center 0.5 0.5
// @in offset 0 0 1 In turns
// @out value
fn gradient_angular(uv: vec2f, center: vec2f, offset: f32) -> f32 { return fract(turns_of(uv - center) + offset); }

// @node procedural/gradient_diamond Falls from 1 at the centre to 0 at the edge of a diamond.
// @in uv 0.5 0.5 fallback=uv
// @in center 0.5 0.5
// @in size 0.5 0 1
// @out value
fn gradient_diamond(uv: vec2f, center: vec2f, size: f32) -> f32 {
    let away = abs(uv - center);
    return 1.0 - saturate((away.x + away.y) / max(size, 1e-4));
}

// @node procedural/normal_from_height Tilts the normal by the change of a height from pixel to pixel.
// @in strength 1
// @out normal space=tangent
fn normal_from_height(height: f32, strength: f32) -> vec3f {
    return normalize(vec3(strength * dpdx(height), strength * dpdy(height), 1.0));
}

// Mikkelsen, "Bump Mapping Unparametrized Surfaces on the GPU" (2010).
// @node procedural/world_normal_from_height The normal that the surface would have if a height raised it.
// @in strength 1 World units for a height of 1
// @out normal
fn world_normal_from_height(height: f32, strength: f32) -> vec3f {
    let normal = unit_normal();
    let across = cross(dpdy(point.position), normal);
    let down = cross(normal, dpdx(point.position));
    let area = dot(dpdx(point.position), across);
    let slope = sign(area) * (dpdx(height) * across + dpdy(height) * down);
    return unit_or(abs(area) * normal - strength * slope, normal);
}

// Welsh, "Parallax Mapping with Offset Limiting" (2004).
// @node procedural/bump_offset Moves coordinates with the view, so that high parts seem to stand out.
// @in uv fallback=uv
// @in height 0 0 1
// @in reference 0.5 0 1 The height that stays in place
// @in strength 0.05 0 0.2 In UV for a height of 1
// @out uv
fn bump_offset(uv: vec2f, height: f32, reference: f32, strength: f32) -> vec2f {
    let normal = unit_normal();
    let along_v = unit(cross(point.tangent.xyz, normal));
    let along_u = cross(normal, along_v);
    let lean = view_direction() * mat2x3f(along_u, point.tangent.w * along_v);
    return uv + (height - reference) * strength * lean;
}

struct HexTiles {
    uv1: vec2f,
    uv2: vec2f,
    uv3: vec2f,
    w1: f32,
    w2: f32,
    w3: f32,
}

const from_triangles = mat2x2f(1.0, 0.0, 0.5, sqrt(0.75));
const to_triangles = mat2x2f(1.0, 0.0, -0.5 / sqrt(0.75), 1.0 / sqrt(0.75));

fn tile_uv(at: vec2f, corner: vec2f, variation: f32) -> vec2f {
    return rotate(at - from_triangles * corner, heading(tau * variation * corner_number(corner))) + corner_pair(corner);
}

// Mikkelsen, "Practical Real-Time Hex-Tiling" (2022).
// @node procedural/hex_tile Three coordinates and their weights. A picture mixed by them shows no repeats.
// @in uv fallback=uv
// @in scale 1
// @in variation 1 0 1 How far each tile may turn, in turns
fn hex_tile(uv: vec2f, scale: f32, variation: f32) -> HexTiles {
    let at = uv * scale;
    let cell = floor(to_triangles * at);
    let within = to_triangles * at - cell;
    let is_far = within.x + within.y >= 1.0;
    let first = cell + f32(is_far);
    let stride = vec2(select(1.0, -1.0, is_far), 0.0);
    let along = select(within, 1.0 - within, is_far);
    let shares = vec3(1.0 - along.x - along.y, along);
    let weights = shares * shares / dot(shares, shares);
    return HexTiles(
        tile_uv(at, first, variation),
        tile_uv(at, first + stride, variation),
        tile_uv(at, first + stride.yx, variation),
        weights.x,
        weights.y,
        weights.z,
    );
}
