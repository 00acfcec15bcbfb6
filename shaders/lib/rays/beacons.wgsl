// Bright places that earlier paths have found. Some rays are aimed near them, and weighed so that the mean is the same.
#define_import_path lacquer::rays::beacons
#import lacquer::rays::peak::{peak_density, sample_peak}
#import lacquer::rays::world::unit

/// Each column is a position, and an area as seen from anywhere, which is 0 for no beacon. There are several since light
/// that none of them leads to is found less often than it would be without them.
alias Beacons = mat4x4f;

/// How they are aimed at from one point.
struct Aim {
    axes: mat4x3f,
    widths: vec4f,
    chances: vec4f,
}

/// By a chance of `most` in all, or less. What fills much of the view is found well enough without aiming.
fn aim_at(beacons: Beacons, position: vec3f, normal: vec3f, most: f32) -> Aim {
    let apart = mat4x3(beacons[0].xyz - position, beacons[1].xyz - position, beacons[2].xyz - position, beacons[3].xyz - position);
    let squares = vec4(dot(apart[0], apart[0]), dot(apart[1], apart[1]), dot(apart[2], apart[2]), dot(apart[3], apart[3]));
    let solid_angles = transpose(beacons)[3] / (squares + 1e-20);
    let is_useful = min(solid_angles, normal * apart) > vec4(0.0);
    return Aim(
        mat4x3(unit(apart[0]), unit(apart[1]), unit(apart[2]), unit(apart[3])),
        clamp(0.3 * solid_angles, vec4(1e-4), vec4(1.0)),
        select(vec4(0.0), 0.25 * most * saturate(1.3 - 3.0 * solid_angles), is_useful),
    );
}

/// `otherwise`, unless `dice` chooses a beacon.
fn aimed_direction(aim: Aim, otherwise: vec3f, dice: f32, random: vec2f) -> vec3f {
    let chances = aim.chances;
    let passed = vec4(dice) >= vec4(chances.x, chances.x + chances.y, dot(chances.xyz, vec3(1.0)), dot(chances, vec4(1.0)));
    if passed.w {
        return otherwise;
    }
    let chosen = vec4(1.0, vec3f(passed.xyz)) - vec4f(passed);
    let first = select(select(aim.axes[0], aim.axes[1], passed.x), aim.axes[2], passed.y);
    return sample_peak(select(first, aim.axes[3], passed.z), dot(chosen, aim.widths), random);
}

/// The density of that, where `otherwise` has that `density`.
fn aimed_density(aim: Aim, direction: vec3f, density: f32) -> f32 {
    let peaks = vec4(
        peak_density(aim.axes[0], aim.widths.x, direction),
        peak_density(aim.axes[1], aim.widths.y, direction),
        peak_density(aim.axes[2], aim.widths.z, direction),
        peak_density(aim.axes[3], aim.widths.w, direction),
    );
    return density + dot(aim.chances, select(vec4(0.0), peaks - density, aim.chances > vec4(0.0)));
}
