#import lacquer::safe::unit_or
#import lacquer::scene::{scene_depth, scene_motion, scene_normal}
#import lacquer::shading::{depth_behind, pixel_depth, place_on_screen, view_direction}
#import lacquer::surroundings::{environment, scene_color}

const up = vec3(0.0, 1.0, 0.0);

// @node scene/pixel_depth How far the point is along the camera's axis, in world units.
// @out depth
fn depth_of_pixel() -> f32 { return pixel_depth(); }

// @node scene/scene_depth How far the opaque scene is along the camera's axis. The sky is at a million.
// @out depth
fn depth_of_scene() -> f32 { return scene_depth(place_on_screen()); }

// @node scene/depth_fade Rises from 0 where the surface meets the opaque scene to 1 at a distance before it.
// @in distance 1 In world units
// @out fade
fn scene_depth_fade(distance: f32) -> f32 { return saturate(depth_behind() / max(distance, 1e-4)); }

// @node scene/scene_normal The normal of the opaque scene at this pixel, in world space.
// @out normal
fn normal_of_scene() -> vec3f { return scene_normal(place_on_screen()); }

// @node scene/motion_vector How far the opaque scene at this pixel has moved since the last frame, in screen UV.
// @out velocity from=xy
// @out speed from=z
fn motion_vector() -> vec3f {
    let velocity = scene_motion(place_on_screen());
    return vec3(velocity, length(velocity));
}

// @node scene/refraction_uv_offset What to add to a screen UV to see through a rippled surface.
// @in normal 0 0 1
// @in strength 0.05 0 0.2
// @out offset
fn refraction_uv_offset(normal: vec3f, strength: f32) -> vec2f { return strength * normal.xy; }

// @node scene/screen_uv Where the pixel is, from (0, 0) at the top left to (1, 1).
// @out uv
fn uv_on_screen() -> vec2f { return place_on_screen(); }

// @node scene/scene_color The opaque scene, at a place on the screen.
// @in uv 0.5 0.5 fallback=screen_uv By default the pixel's own, which shows what is behind the surface
// @out color type=color parts=rgb
fn color_of_scene(uv: vec2f) -> vec4f { return scene_color(uv); }

// @node scene/env_map_sample The environment's light along a direction.
// @in direction 0 1 0
// @in mip_level 0 0 8 Each level is blurrier
// @out color type=color parts=rgb
fn env_map_sample(direction: vec3f, mip_level: f32) -> vec4f { return environment(unit_or(direction, up), mip_level); }

// @node scene/env_map_reflect The environment as a mirror with this normal shows it.
// @in normal 0 1 0
// @in mip_level 0 0 8 Each level is blurrier
// @out color type=color parts=rgb
fn env_map_reflect(normal: vec3f, mip_level: f32) -> vec4f {
    return environment(reflect(-view_direction(), unit_or(normal, up)), mip_level);
}
