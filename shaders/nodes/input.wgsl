#import bevy_pbr::mesh_view_bindings::{globals, view}
#import lacquer::safe::turns_of
#import lacquer::shading::view_direction
#import lacquer::shapes::{heading, rotate}
#import lacquer::surface::point

// @node input/uv The mesh's texture coordinates, from the top left.
// @out uv
// @out u from=x
// @out v from=y
fn input_uv() -> vec2f { return point.uv; }

// @node input/uv_scale Tiles and shifts coordinates.
// @in uv fallback=uv
// @in scale 2 2
// @out uv
fn uv_scale(uv: vec2f, scale: vec2f, offset: vec2f) -> vec2f { return uv * scale + offset; }

// @node input/uv_polar Coordinates as an angle and a distance from a centre.
// @in uv fallback=uv
// @in center 0.5 0.5
// @out uv
// @out angle from=x In turns, from 0 to 1
// @out radius from=y
fn uv_polar(uv: vec2f, center: vec2f) -> vec2f { return vec2(fract(turns_of(uv - center)), distance(uv, center)); }

// @node input/uv_rotator Turns coordinates about a centre.
// @in uv fallback=uv
// @in angle In radians
// @in center 0.5 0.5
// @out uv
fn uv_rotator(uv: vec2f, angle: f32, center: vec2f) -> vec2f { return center + rotate(uv - center, heading(angle)); }

// @node input/uv_panner Slides coordinates as time passes.
// @in uv fallback=uv
// @in speed 0.1 0 In UV a second
// @in time_offset In seconds
// @out uv
fn uv_panner(uv: vec2f, speed: vec2f, time_offset: f32) -> vec2f { return uv + speed * (globals.time + time_offset); }

// @node input/world_position Where the point is.
// @out position parts=x|y|z
fn input_position() -> vec3f { return point.position; }

// @node input/world_normal The mesh's normal, as interpolated.
// @out normal parts=x|y|z
fn input_normal() -> vec3f { return point.normal; }

// @node input/view_direction The unit vector from the point to the camera.
// @out direction
fn input_view_direction() -> vec3f { return view_direction(); }

// @node input/time Seconds since the start. They return to 0 after an hour.
// @out time from=x
// @out sin_time from=y
// @out cos_time from=z
fn input_time() -> vec3f { return vec3(globals.time, sin(globals.time), cos(globals.time)); }

// @node input/vertex_color The mesh's colour, or white if it has none.
// @out color type=color parts=r|g|b|a
fn vertex_color() -> vec4f { return point.color; }

// @node input/camera_position Where the camera is.
// @out position
fn camera_position() -> vec3f { return view.world_position; }

// @node input/object_position Where the object's origin is.
// @out position
fn object_position() -> vec3f { return point.origin; }
