// What the passes of a scene write, whether from a mesh or from the sky.
#define_import_path lacquer::pbr::buffers
#import bevy_pbr::mesh_view_bindings::view
#import lacquer::scene::uv_of_clip

struct Prepass {
    @location(0) normal_and_roughness: vec4f,
    @location(1) motion: vec2f,
}

/// With SPLIT, the environment's part is also kept by itself.
struct Colors {
    @location(0) color: vec4f,
#ifdef SPLIT
    @location(1) ambient: vec4f,
    @location(2) reflected: vec4f,
    @location(3) reflectance: vec4f,
#endif
}

/// Of a point, or with a w of 0, a direction. What was behind the camera comes from far off the screen.
fn motion_between(before: vec4f, now: vec4f) -> vec2f {
    let was = view.previous_clip_from_world * before;
    let is = view.unjittered_clip_from_world * now;
    let moved = uv_of_clip(vec4(is.xyz, max(is.w, 1e-9))) - uv_of_clip(vec4(was.xyz, max(was.w, 1e-9)));
    return clamp(moved, vec2(-2.0), vec2(2.0));
}
