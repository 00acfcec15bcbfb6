// @effect sampler=linear A true Gaussian blur, at about the same cost for any size.
// @param sigma float 2 0.1 20 step=0.1 The standard deviation, in pixels
// @param kernel_size int 9 hidden=true Has no effect: the kernel is as wide as sigma needs
//
// @pass squat size=squat_size when=is_wide
// @pass quarter size=quarter_size when=is_wide source=squat
// @pass columns size=columns_size source=quarter
// @pass grid size=grid_size when=uses_grid source=columns
// @pass output when=is_visible source=grid
#import lacquer::color::unpremultiply
#import lacquer::gaussian

struct Settings {
    sigma: f32,
    kernel_size: u32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> settings: Settings;

fn sigma() -> f32 { return min(settings.sigma, gaussian::largest_sigma); }
fn is_visible(size: vec2f) -> bool { return gaussian::is_visible(sigma()); }
fn uses_grid(size: vec2f) -> bool { return gaussian::uses_grid(sigma()); }
fn is_wide(size: vec2f) -> bool { return gaussian::is_wide(sigma()); }

fn squat_size(size: vec2f) -> vec2f { return gaussian::squat_size(size); }
fn quarter_size(size: vec2f) -> vec2f { return gaussian::quarter_size(size); }
fn columns_size(size: vec2f) -> vec2f { return gaussian::columns_size(sigma(), size); }
fn grid_size(size: vec2f) -> vec2f { return gaussian::grid_size(sigma(), size); }

@fragment
fn squat(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::squat(source, position.xy, true);
}

@fragment
fn quarter(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::quarter(source, linear, position.xy);
}

@fragment
fn columns(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::straight_columns(sigma(), source, linear, position.xy);
}

@fragment
fn grid(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::grid(sigma(), source, linear, position.xy);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return unpremultiply(gaussian::finish(sigma(), source, linear, position.xy));
}
