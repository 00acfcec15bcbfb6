// @filter outset=outset A band of colour around the content, with round corners.
// @param width length 2 0 30 Of the solid band
// @param color color black Of the band
// @param softness length 0 0 30 How far it fades beyond that
// @identity width=0 softness=0
//
// The cost grows with the width, not with its square: as in a distance transform, one pass searches each row and the
// next searches the rows' results (Saito and Toriwaki, 1994).
//
// @pass rows
// @pass output rows_found=rows
#import lacquer::composite::over
#import lacquer::filter::{premultiply, sample_source, source_texture}

@group(0) @binding(4) var rows_found: texture_2d<f32>;

const furthest = 256.0;

fn outset() -> f32 { return min(max(width, 0.0) + max(softness, 0.0) + 1.0, furthest); }

fn feather() -> f32 { return clamp(softness, 1.0, furthest); }
fn reach() -> f32 { return min(max(width, 0.0) + feather(), furthest); }

/// How much of a pixel's alpha spreads to another that is `distance` away.
fn falloff(distance: f32) -> f32 {
    let t = saturate((reach() - distance) / feather());
    return mix(t, t * t * (3.0 - 2.0 * t), saturate(softness - 1.0));
}

/// The distance and alpha of the pixel in this row that spreads the most to here.
@fragment
fn rows(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    var nearer = vec2(textureLoad(source_texture, pixel, 0).a);
    var best = vec3(0.0, nearer.x, nearer.x);
    for (var i = 1; f32(i) < reach() + 1.0 && best.z < 1.0; i++) {
        let left = textureLoad(source_texture, pixel - vec2(i, 0), 0).a;
        let alphas = vec2(left, textureLoad(source_texture, pixel + vec2(i, 0), 0).a);
        // A neighbour that is partly covered says how far the edge juts toward here.
        let distances = f32(i) - saturate(nearer / max(alphas, vec2(1e-4)));
        for (var side = 0; side < 2; side++) {
            let found = vec3(distances[side], alphas[side], alphas[side] * falloff(distances[side]));
            best = select(best, found, found.z > best.z);
        }
        nearer = alphas;
    }
    return vec4(best, 0.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let content = sample_source(uv);
    let last = i32(reach());
    var spread = select(0.0, 1.0, content.a == 1.0);
    for (var i = -last; i <= last && spread < 1.0; i++) {
        let found = textureLoad(rows_found, vec2i(position.xy) + vec2(0, i), 0);
        spread = max(spread, found.y * falloff(length(vec2(found.x, f32(i)))));
    }
    // With no width at all, nothing must show through translucent content.
    return over(content, premultiply(color) * spread * saturate(outset() - 1.0));
}
