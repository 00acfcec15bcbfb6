// What the 2D pipeline tells the shader of a quad.
#define_import_path lacquer::quad

struct View {
    /// From the world to clip space.
    projection: mat4x4f,
    /// Of the picture, in pixels.
    size: vec2f,
    /// In seconds.
    time: f32,
    /// Pixels to a world unit.
    zoom: f32,
    // The rest is for the pipeline's own code.
    atlas_size: vec2f,
    snaps: u32,
    /// Whether the shader works on sRGB codes.
    is_encoded: u32,
    is_premultiplied: u32,
    is_additive: u32,
}

@group(0) @binding(3) var<uniform> view: View;
