// @filter alpha=straight Paints the content with a linear gradient across the box.
// @param stops gradient "#38bdf8, #a78bfa" Up to six colours, each perhaps with a position from 0 to 1
// @param angle angle 0 0 360 Which way it runs, clockwise from upward
// @param amount float 1 0 1 How much of it shows
// @identity amount=0
#import lacquer::filter::{content_point, content_rect_size, premultiply, sample_source, uniforms}
#import lacquer::shapes::share_along

fn stop_color(i: i32) -> vec4f { return premultiply(uniforms.params[i]); }
fn stop_position(i: i32) -> f32 { return uniforms.params[6 + i / 4][i % 4]; }

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let at = share_along(content_point(uv), content_rect_size(), vec2(sin(angle), -cos(angle)));
    var paint = stop_color(0);
    for (var i = 1; i < 6; i++) {
        let start = stop_position(i - 1);
        paint = mix(paint, stop_color(i), saturate((at - start) / max(stop_position(i) - start, 1e-6)));
    }
    let color = sample_source(uv);
    return vec4(color.rgb * (1.0 - amount * paint.a) + amount * paint.rgb, color.a);
}
