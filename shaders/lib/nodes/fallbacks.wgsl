// What `fallback=` can name in any node file.
#import bevy_pbr::mesh_view_bindings::globals
#import lacquer::shading::{place_on_screen, unit_normal, view_direction}
#import lacquer::surface::point

fn uv() -> vec2f { return point.uv; }
fn screen_uv() -> vec2f { return place_on_screen(); }
fn position() -> vec3f { return point.position; }
fn normal() -> vec3f { return unit_normal(); }
fn incident() -> vec3f { return -view_direction(); }
fn time() -> f32 { return globals.time; }
