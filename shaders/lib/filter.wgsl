// The prelude of UI filters and morphs, with bevy-react's names. Colours are linear light with premultiplied alpha.
#define_import_path lacquer::filter
#define_import_path bevy_react::filter
#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput
#import lacquer::color::{premultiply, unpremultiply}

/// Sizes are in physical pixels.
struct FilterUniforms {
    /// In seconds since the start.
    time: f32,
    pad_a: f32,
    /// Of the image, with its margin.
    resolution: vec2f,
    texel_size: vec2f,
    /// The margin on each side of the box.
    content_inset: vec2f,
    from_image_size: vec2f,
    pad_b: vec2f,
    params: array<vec4f, 8>,
}

/// What the entry before has made. In a morph, the new image.
@group(0) @binding(0) var source_texture: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;
@group(0) @binding(2) var<uniform> uniforms: FilterUniforms;
/// What the chain was given. In a morph, the old image.
@group(0) @binding(3) var capture_texture: texture_2d<f32>;

/// For an image in the top left corner of a larger texture.
fn image_to_texture_uv(uv: vec2f, image_size: vec2f, texture_size: vec2f) -> vec2f {
    return clamp(uv * image_size, vec2(0.5), image_size - 0.5) / texture_size;
}

// Textures are exactly as large as their images. A read at `in.uv` is then plainly of the own pixel, and fuses.

fn source_uv(uv: vec2f) -> vec2f { return uv; }
fn capture_uv(uv: vec2f) -> vec2f { return uv; }

fn sample_source(uv: vec2f) -> vec4f { return textureSampleLevel(source_texture, source_sampler, uv, 0.0); }
fn sample_capture(uv: vec2f) -> vec4f { return textureSampleLevel(capture_texture, source_sampler, uv, 0.0); }
fn sample_source_lod(uv: vec2f) -> vec4f { return sample_source(uv); }
fn sample_capture_lod(uv: vec2f) -> vec4f { return sample_capture(uv); }

fn content_rect_min() -> vec2f { return uniforms.content_inset; }
fn content_rect_size() -> vec2f { return max(uniforms.resolution - 2.0 * uniforms.content_inset, vec2(1.0)); }

/// In pixels from the box's top left corner, and back.
fn content_point(uv: vec2f) -> vec2f { return uv * uniforms.resolution - content_rect_min(); }
fn uv_of_point(point: vec2f) -> vec2f { return (point + content_rect_min()) * uniforms.texel_size; }

/// From 0 to 1 over the box.
fn content_uv(uv: vec2f) -> vec2f { return content_point(uv) / content_rect_size(); }

fn morph_progress() -> f32 { return saturate(uniforms.params[7].x); }
fn morph_sample_from(uv: vec2f) -> vec4f { return sample_capture(uv); }
fn morph_sample_to(uv: vec2f) -> vec4f { return sample_source(uv); }
fn morph_sample_from_lod(uv: vec2f) -> vec4f { return sample_capture(uv); }
fn morph_sample_to_lod(uv: vec2f) -> vec4f { return sample_source(uv); }

/// One triangle over the whole image. Lacquer has no need of it.
@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> FullscreenVertexOutput {
    let uv = 2.0 * vec2f(vec2(corner >> 1u, corner & 1u));
    return FullscreenVertexOutput(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}
