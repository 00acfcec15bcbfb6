// Dear ImGui's triangles, as premultiplied sRGB codes.
#import lacquer::color::{linear_to_srgb, premultiply, unpremultiply}

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) tint: vec4f,
    /// Whether the image gives linear light, and whether it is premultiplied.
    @location(2) @interpolate(flat) encoding: vec2u,
}

@vertex
fn vertex(
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) tint: vec4f,
    @location(3) canvas: vec4f, // Its corner and size, in the units of `position`.
    @location(4) encoding: vec2u,
) -> Corner {
    let share = (position - canvas.xy) / canvas.zw;
    return Corner(vec4(share * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv, tint, encoding);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    var color = textureSample(image, image_sampler, in.uv);
    if in.encoding.y != 0u {
        color = unpremultiply(color);
    }
    if in.encoding.x != 0u {
        color = vec4(linear_to_srgb(color.rgb), color.a);
    }
    return premultiply(saturate(color) * in.tint);
}
