// @filter outset=outset A Gaussian blur.
// @param radius length 20 0 100 Twice the standard deviation
// @identity radius=0
//
// @pass squat size=squat_size when=is_wide
// @pass quarter size=quarter_size when=is_wide source_texture=squat
// @pass columns size=columns_size source_texture=quarter
// @pass grid size=grid_size when=uses_grid source_texture=columns
// @pass output when=is_visible source_texture=grid
#import lacquer::filter::{source_sampler, source_texture}
#import lacquer::gaussian

fn outset() -> f32 { return 3.0 * radius; }

fn sigma() -> f32 { return min(0.5 * radius, gaussian::largest_sigma); }
fn is_visible(size: vec2f) -> bool { return gaussian::is_visible(sigma()); }
fn uses_grid(size: vec2f) -> bool { return gaussian::uses_grid(sigma()); }
fn is_wide(size: vec2f) -> bool { return gaussian::is_wide(sigma()); }

fn squat_size(size: vec2f) -> vec2f { return gaussian::squat_size(size); }
fn quarter_size(size: vec2f) -> vec2f { return gaussian::quarter_size(size); }
fn columns_size(size: vec2f) -> vec2f { return gaussian::columns_size(sigma(), size); }
fn grid_size(size: vec2f) -> vec2f { return gaussian::grid_size(sigma(), size); }

@fragment
fn squat(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::squat(source_texture, position.xy, false);
}

@fragment
fn quarter(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::quarter(source_texture, source_sampler, position.xy);
}

@fragment
fn columns(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::columns(sigma(), source_texture, source_sampler, position.xy);
}

@fragment
fn grid(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::grid(sigma(), source_texture, source_sampler, position.xy);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return gaussian::finish(sigma(), source_texture, source_sampler, position.xy);
}
