// The statements of a custom/code node go before the last line. It is an entry point so that they are checked as one.
#import bevy_pbr::mesh_view_bindings::{globals, view}

@fragment
fn custom_code(
    @location(0) a: vec4f,
    @location(1) b: vec4f,
    @location(2) c: vec4f,
    @location(3) d: vec4f,
) -> @location(0) vec4f {
    var result = vec4f(0.0, 0.0, 0.0, 1.0);
    return result; }
