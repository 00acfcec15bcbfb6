// What a material or an effect can ask about the opaque scene. A `uv` is a place on the screen, from the top left.
#define_import_path lacquer::scene
#import bevy_pbr::mesh_view_bindings::view

@group(1) @binding(2) var depth_buffer: texture_2d<f32>;
@group(1) @binding(3) var normal_buffer: texture_2d<f32>;
@group(1) @binding(4) var motion_buffer: texture_2d<f32>;
// These three are for effects only.
@group(1) @binding(32) var ambient_buffer: texture_2d<f32>;
@group(1) @binding(33) var reflected_buffer: texture_2d<f32>;
@group(1) @binding(34) var reflectance_buffer: texture_2d<f32>;

// Whether an effect's host has given each. If not, it is one pixel: of sky for the depth, and of zeros for the others.
fn has_depth() -> bool { return (view.buffers & 1u) != 0u; }
fn has_normals() -> bool { return (view.buffers & 2u) != 0u; }
fn has_motion() -> bool { return (view.buffers & 4u) != 0u; }
fn has_ambient() -> bool { return (view.buffers & 8u) != 0u; }
fn has_reflected() -> bool { return (view.buffers & 16u) != 0u; }
fn has_reflectance() -> bool { return (view.buffers & 32u) != 0u; }

/// The distance that stands for the sky.
const far_away = 1e6;

fn screen_uv(pixel: vec2f) -> vec2f {
    return (pixel - view.viewport.xy) / view.viewport.zw;
}

fn texel_at(buffer: texture_2d<f32>, uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(buffer));
    return textureLoad(buffer, vec2i(clamp(uv * size, vec2(0.0), size - 1.0)), 0);
}

/// As the projection gives it.
fn device_depth(uv: vec2f) -> f32 {
    return texel_at(depth_buffer, uv).r;
}

fn is_sky(depth: f32) -> bool {
    return depth == view.far_depth;
}

fn clip_position(uv: vec2f, depth: f32) -> vec4f {
    return vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, depth, 1.0);
}

fn uv_of_clip(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * vec2(0.5, -0.5) + 0.5;
}

/// Not for the sky, which may be infinitely far.
fn view_position(uv: vec2f, depth: f32) -> vec3f {
    let position = view.view_from_clip * clip_position(uv, depth);
    return position.xyz / position.w;
}

fn world_position(uv: vec2f, depth: f32) -> vec3f {
    return (view.world_from_view * vec4(view_position(uv, depth), 1.0)).xyz;
}

/// The unit vector, in world space, along which the camera looks through a place on the screen.
fn view_ray(uv: vec2f) -> vec3f {
    let along = select(view_position(uv, 0.5), vec3(0.0, 0.0, -1.0), view.orthographic != 0.0);
    return normalize((view.world_from_view * vec4(along, 0.0)).xyz);
}

/// The unit vector from a point of the world to the camera.
fn to_camera(position: vec3f) -> vec3f {
    return normalize(select(view.world_position - position, view.world_from_view[2].xyz, view.orthographic != 0.0));
}

/// Along the camera's axis, in world units.
fn linear_depth(depth: f32) -> f32 {
    let position = view.view_from_clip * vec4(0.0, 0.0, depth, 1.0);
    return select(-position.z / position.w, far_away, is_sky(depth));
}

fn scene_depth(uv: vec2f) -> f32 {
    return linear_depth(device_depth(uv));
}

/// In world space. The sky's is up.
fn scene_normal(uv: vec2f) -> vec3f {
    let stored = texel_at(normal_buffer, uv).xyz;
    return select(normalize(stored), vec3(0.0, 1.0, 0.0), all(stored == vec3(0.0)));
}

fn scene_roughness(uv: vec2f) -> f32 {
    return texel_at(normal_buffer, uv).a;
}

/// A point's UV now, less that in the frame before.
fn scene_motion(uv: vec2f) -> vec2f {
    return texel_at(motion_buffer, uv).xy;
}
