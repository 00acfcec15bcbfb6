// The camera and the clock, under the names that Bevy gives them.
#define_import_path bevy_pbr::mesh_view_bindings

struct View {
    /// These four have the jitter in them, as the picture and its depth do.
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    unjittered_clip_from_world: mat4x4f,
    /// Of the frame before, without jitter.
    previous_clip_from_world: mat4x4f,
    world_from_view: mat4x4f,
    view_from_world: mat4x4f,
    world_position: vec3f,
    /// Always 1: exposure is an effect's work.
    exposure: f32,
    /// The origin and the size, in pixels.
    viewport: vec4f,
    /// In pixels, to the right and down.
    jitter: vec2f,
    /// What the depth buffer holds where nothing was drawn: 0 or 1.
    far_depth: f32,
    /// 1 if the projection is orthographic.
    orthographic: f32,
    to_sun: vec3f,
    /// Irradiance, square on to the sun.
    sunlight: vec3f,
    /// For effects: a bit for each texture that the host has given. See `has_depth` in lacquer::scene.
    buffers: u32,
}

struct Globals {
    /// In seconds. It returns to 0 after an hour.
    time: f32,
    delta_time: f32,
    frame_count: u32,
}

@group(1) @binding(0) var<uniform> view: View;
@group(1) @binding(1) var<uniform> globals: Globals;
