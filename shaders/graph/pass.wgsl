// The parts that a GPU pass is put together from. Lacquer copies what it needs, and puts something else in the place
// of each placeholder.

/// An image's size, in the forms that reading it takes.
struct Extent {
    size: vec2f,
    texel: vec2f,  // 1 / size
    last: vec2i,   // size - 1
    one: f32,      // A constant that the driver cannot fold.
    upward: u32,   // Whether the workgroups of the pass that writes it start at the bottom.
}

// Placeholders, for the image being read or written.
@group(0) @binding(0) var<uniform> extent: Extent;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var output: texture_storage_2d<rgba16float, write>;
override group_width = 8;
override group_height = 8;
override column_height = 1;
override row_stride = 1;     // Between the pixels of a column.
override column_stride = 1;  // Between the tops of columns, one above the other.
override apron = 0;

/// The image at a pixel inside it: `stored_texel`, or the effect that would have made it.
fn texel(pixel: vec2i) -> vec4f {
    return vec4f();
}

/// Computes a few pixels, one above the other, and calls `write_pixel` for each.
fn write_column(top: vec2i) {}

/// Runs before that. `corner` is the workgroup's first pixel.
fn prepare_group(corner: vec2i, invocation: u32) {}

// Reading. An input that could be fused is read this way whether it is or not, so both plans pick the same texels.

fn stored_texel(pixel: vec2i) -> vec4f {
    return textureLoad(image, pixel, 0);
}

fn load(pixel: vec2i) -> vec4f {
    return texel(clamp(pixel, vec2(0), extent.last));
}

/// Adding 2^15 leaves the position in the float's low bits, with the eight bits of fraction that a hardware sampler has.
/// It is also far cheaper than a conversion.
fn nearest(uv: vec2f) -> vec4f {
    return load((bitcast<vec2i>(uv * extent.size + 0x1p15) >> vec2(8u)) - 0x470000);
}

fn bilinear(uv: vec2f) -> vec4f {
    let position = clamp(uv * extent.size, vec2(0.5), extent.size - 0.5) - 0.5;
    let corner = floor(position);
    let low = bitcast<vec2i>(corner + 0x1p23) & vec2(0xffff);
    let high = min(low + 1, extent.last);
    let t = position - corner;
    let above = mix(texel(low), texel(vec2(high.x, low.y)), t.x);
    let below = mix(texel(vec2(low.x, high.y)), texel(high), t.x);
    return mix(above, below, t.y);
}

fn bilinear_repeat(uv: vec2f) -> vec4f {
    let position = fract(uv) * extent.size - 0.5;
    let before = clamp(vec2i(floor(position)), vec2(-1), extent.last);
    let low = select(before, extent.last, before < vec2(0));
    let high = select(before + 1, vec2(0), before == extent.last);
    let t = fract(position);
    let above = mix(texel(low), texel(vec2(high.x, low.y)), t.x);
    let below = mix(texel(vec2(low.x, high.y)), texel(high), t.x);
    return mix(above, below, t.y);
}

fn bilinear_mirror(uv: vec2f) -> vec4f {
    return bilinear(1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0));
}

fn offset_uv(uv: vec2f, offset: vec2i) -> vec2f {
    return uv + vec2f(offset) * extent.texel;
}

/// A call and not a literal, which could make a constant expression of the author's an error.
fn levels() -> u32 {
    return 1u;
}

fn dimensions() -> vec2u {
    return vec2u(extent.size);
}

// A tile: the image at a workgroup's pixels and at `apron` more on each side, in half floats. Past the image's edge it
// repeats the edge.

var<workgroup> tile: array<vec2u, 1>;  // A placeholder, for one of the right length.
var<private> tile_corner: vec2i;

fn tile_size() -> vec2u {
    return vec2u(vec2(group_width, group_height * column_height) + 2 * apron);
}

fn place_tile(corner: vec2i) {
    tile_corner = corner - apron;
}

/// In the last round, invocations that are left over make the last texel again.
fn place_in_tile(invocation: u32, round: i32) -> u32 {
    return min(invocation + u32(round * group_width * group_height), tile_size().x * tile_size().y - 1u);
}

fn pixel_at_place(place: u32) -> vec2i {
    return clamp(tile_corner + vec2i(vec2(place % tile_size().x, place / tile_size().x)), vec2(0), extent.last);
}

fn put_in_tile(place: u32, color: vec4f) {
    tile[place] = vec2(pack2x16float(color.rg), pack2x16float(color.ba));
}

/// `nearest` overshoots before the image's start.
fn tile_texel(pixel: vec2i) -> vec4f {
    let at = vec2u(max(pixel, vec2(0)) - tile_corner);
    let halves = tile[at.y * tile_size().x + at.x];
    return vec4(unpack2x16float(halves.x), unpack2x16float(halves.y));
}

// What a texture of half floats would hold. Stores round as they please, so stored images go through this too.

/// Flipping no bits keeps the driver from seeing a round trip, which NVIDIA's would remove.
fn to_half(color: vec4f) -> vec4f {
    let none = bitcast<u32>(extent.one) ^ bitcast<u32>(1.0f);
    return vec4(unpack2x16float(pack2x16float(color.rg) ^ none), unpack2x16float(pack2x16float(color.ba) ^ none));
}

/// For adapters on which packing is slow. Scaling up by 2^112 overflows just where a half float does. Adding and
/// removing 0.75 of that drops what is below the least subnormal, and the mask leaves ten bits of fraction.
fn to_half_by_arithmetic(color: vec4f) -> vec4f {
    let scaled = color * 0x1p112 + 0x1.8p111 - 0x1.8p111 * extent.one;
    return bitcast<vec4f>((bitcast<vec4u>(scaled) + 0x1000) & vec4(0xffffe000)) * 0x1p-112;
}

fn color_to_half(color: vec4f) -> vec4f {
    return vec4(to_half(vec4(color.rgb, 0.0)).rgb, color.a);
}

// What a full-screen fragment shader is given.

fn position_of(pixel: vec2i) -> vec4f {
    return vec4(vec2f(pixel) + 0.5, 0.0, 1.0);
}

fn uv_of(pixel: vec2i) -> vec2f {
    return (vec2f(pixel) + 0.5) * extent.texel;
}

// An entry's weight.

fn fade_premultiplied(before: vec4f, after: vec4f, weight: f32) -> vec4f {
    return select(mix(before, after, weight), after, weight == 1.0);
}

/// Each colour counts by its alpha, so that what is invisible does not tint the result.
fn fade_straight(before: vec4f, after: vec4f, weight: f32) -> vec4f {
    let alpha = mix(before.a, after.a, weight);
    let share = select(weight, weight * after.a / alpha, alpha > 0.0);
    return select(vec4(mix(before.rgb, after.rgb, share), alpha), after, weight == 1.0);
}

// The two forms of a pass.

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return texel(vec2i(position.xy));
}

// Pixels past the edge are computed, where they are or at the edge, and not written.

fn pixel_in_column(top: vec2i, row: i32) -> vec2i {
    return top + vec2(0, row * row_stride);
}

fn inner_pixel_in_column(top: vec2i, row: i32) -> vec2i {
    return min(pixel_in_column(top, row), extent.last);
}

fn write_pixel(top: vec2i, row: i32, color: vec4f) {
    let pixel = pixel_in_column(top, row);
    if all(pixel <= extent.last) {
        textureStore(output, pixel, color);
    }
}

@compute @workgroup_size(group_width, group_height)
fn compute(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let size = vec2u(vec2(group_width, group_height * column_height));
    let row = select(group.y, u32(extent.last.y) / size.y - group.y, extent.upward != 0u);
    let corner = vec2i(vec2(group.x, row) * size);
    prepare_group(corner, local.y * size.x + local.x);
    write_column(corner + vec2i(local.xy) * vec2(1, column_stride));
}
