#import bevy_pbr::mesh_view_bindings::{globals, view}

@fragment
fn check_stage() -> @location(0) vec4f {
    return custom_code(vec4f(), vec4f(), vec4f(), vec4f());
}

// The statements of a custom/code node go before the last line.
fn custom_code(a: vec4f, b: vec4f, c: vec4f, d: vec4f) -> vec4f {
    var result = vec4f(0.0, 0.0, 0.0, 1.0);
    return result; }
