#import bevy_pbr::mesh_view_bindings::globals
#import lacquer::safe::modulo
#import lacquer::surface::point

// @node animation/uv_scroll Slides coordinates as time passes.
// @in uv fallback=uv
// @in speed 0.1 0 In UV a second
// @out uv
fn uv_scroll(uv: vec2f, speed: vec2f) -> vec2f { return uv + speed * globals.time; }

struct Flow {
    uv1: vec2f,
    uv2: vec2f,
    blend: f32,
}

// Vlachos, "Water Flow in Portal 2" (2010).
// @node animation/flow_map Two coordinates that drift by turns, and the weight of the second.
// @in uv fallback=uv
// @in flow 0.1 0 A signed vector
// @in speed 1 Cycles a second
// @in strength 0.1 0 1
fn flow_map(uv: vec2f, flow: vec2f, speed: f32, strength: f32) -> Flow {
    let phase = fract(globals.time * speed);
    return Flow(uv + flow * strength * phase, uv + flow * strength * fract(phase + 0.5), ping_pong(speed));
}

// @node animation/sine_wave Swings about zero.
// @in frequency 1 In radians a second
// @in amplitude 1
// @in offset In radians
// @out value
fn sine_wave(frequency: f32, amplitude: f32, offset: f32) -> f32 {
    return amplitude * sin(globals.time * frequency + offset);
}

// @node animation/ping_pong Goes from 1 to 0 and back at a steady rate.
// @in speed 1 Cycles a second
// @out value
fn ping_pong(speed: f32) -> f32 { return abs(2.0 * fract(globals.time * speed) - 1.0); }

// @node animation/wind A sway in world space, for a vertex offset.
// @in strength 0.3 0 2 In world units
// @in speed 1
// @in direction 1 0 Along x and z
// @in turbulence 0.2 0 2
// @in mask 1 0 1 Zero holds a root still
// @out displacement
fn wind(strength: f32, speed: f32, direction: vec2f, turbulence: f32, mask: f32) -> vec3f {
    let time = globals.time * speed;
    let phase = time + dot(point.position.xz, vec2(2.1, 0.9)) + turbulence * sin(2.3 * time);
    return strength * mask * sin(phase) * vec3(direction.x, 0.0, direction.y);
}

// @node animation/flipbook_uv The coordinates of one frame of a sheet.
// @in uv fallback=uv
// @in frame Row by row from the top left. It wraps
// @in cols 4
// @in rows 4
// @out uv
fn flipbook_uv(uv: vec2f, frame: f32, cols: f32, rows: f32) -> vec2f {
    let grid = max(vec2(cols, rows), vec2(1.0));
    let index = floor(modulo(frame, grid.x * grid.y));
    let column = modulo(index, grid.x);
    return (fract(uv) + vec2(floor(column), round((index - column) / grid.x))) / grid;
}
