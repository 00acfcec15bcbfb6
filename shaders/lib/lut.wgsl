// Applies a .cube file, which an effect is given by `// @image NAME table=true`.
#define_import_path lacquer::lut

// The texture is a list, in rows of 512 (src/effects/cube.cpp writes it):
//   0  The low end of the 3D table's domain, and its entries along a side, or 0
//   1  The high end, and 1 if there is a 1D table
//   2  The low end of the 1D table's domain, and its length / 256
//   3  The high end, and its length % 256
//   4  A signature
// The entries of the 3D table follow, with red changing fastest, and then those of the 1D table.
const header_length = 5u;

fn item(table: texture_2d<f32>, index: u32) -> vec4f {
    return textureLoad(table, vec2(index & 511u, index >> 9u), 0);
}

/// Where a colour falls among `length` entries, from 0 to `length` - 1.
fn place_of(rgb: vec3f, low: vec3f, high: vec3f, length: f32) -> vec3f {
    return saturate((rgb - low) / (high - low)) * (length - 1.0);
}

fn apply_curves(table: texture_2d<f32>, first: u32, rgb: vec3f) -> vec3f {
    let low = item(table, 2u);
    let high = item(table, 3u);
    let length = low.a * 256.0 + high.a;
    let place = place_of(rgb, low.rgb, high.rgb, length);
    let cell = min(floor(place), vec3(length - 2.0));
    let at = first + vec3u(cell);
    let below = vec3(item(table, at.r).r, item(table, at.g).g, item(table, at.b).b);
    let above = vec3(item(table, at.r + 1u).r, item(table, at.g + 1u).g, item(table, at.b + 1u).b);
    return mix(below, above, place - cell);
}

/// Tetrahedral interpolation (Kasson et al., "Performing color space conversions with three-dimensional linear
/// interpolation", 1995): a walk along three edges of the cell, first on the axis with the largest fraction.
fn interpolate(table: texture_2d<f32>, side: u32, place: vec3f) -> vec3f {
    let cell = min(vec3u(place), vec3(side - 2u));
    let t = place - vec3f(cell);
    let most = max(t.r, max(t.g, t.b));
    let least = min(t.r, min(t.g, t.b));
    let middle = t.r + t.g + t.b - most - least;

    let stride = vec3(1u, side, side * side);
    let start = header_length + dot(cell, stride);
    let end = start + stride.r + stride.g + stride.b;
    let first_step = select(select(stride.b, stride.g, t.g == most), stride.r, t.r == most);
    let last_step = select(select(stride.r, stride.g, t.g == least), stride.b, t.b == least);
    return item(table, start).rgb * (1.0 - most) + item(table, start + first_step).rgb * (most - middle)
        + item(table, end - last_step).rgb * (middle - least) + item(table, end).rgb * least;
}

/// Colours outside the table's domain are clamped to it. With no file, `rgb` comes back as it is.
fn apply_table(table: texture_2d<f32>, rgb: vec3f) -> vec3f {
    let low = item(table, 0u);
    let high = item(table, 1u);
    let side = u32(low.a);
    var result = rgb;
    if high.a > 0.0 {
        result = apply_curves(table, header_length + side * side * side, result);
    }
    if side > 0u {
        result = interpolate(table, side, place_of(result, low.rgb, high.rgb, low.a));
    }
    return result;
}
