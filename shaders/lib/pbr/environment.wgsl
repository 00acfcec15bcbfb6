// The light from far away, as scene::EnvironmentMaps bakes it, by the split sum (Karis 2013).
#define_import_path lacquer::pbr::environment
#import lacquer::pbr::brdf::{Gloss, Lobes, mirror_direction}
#import lacquer::surroundings::{environment_map, smooth_sampler}

/// Irradiance over pi, by normal.
@group(1) @binding(8) var irradiance_map: texture_cube<f32>;
/// Radiance, at full sharpness. Each further level is the plain average of the one before.
@group(1) @binding(10) var background_map: texture_cube<f32>;

/// Light that has reached the eye.
struct Ambient {
    diffused: vec3f,
    reflected: vec3f,
}

fn background(direction: vec3f) -> vec3f {
    return textureSampleLevel(background_map, smooth_sampler, direction, 0.0).rgb;
}

/// What matt white shows, with that normal.
fn diffuse_environment(normal: vec3f) -> vec3f {
    return textureSampleLevel(irradiance_map, smooth_sampler, normal, 0.0).rgb;
}

/// The mean radiance over a GGX lobe about a direction.
fn blurred_environment(direction: vec3f, roughness: f32) -> vec3f {
    let level = roughness * f32(textureNumLevels(environment_map) - 1u);
    return textureSampleLevel(environment_map, smooth_sampler, direction, level).rgb;
}

fn reflected_environment(gloss: Gloss, to_eye: vec3f) -> vec3f {
    return gloss.albedo * blurred_environment(mirror_direction(gloss, to_eye), gloss.roughness);
}

/// All but what is refracted through. Ambient occlusion is the caller's to apply.
fn ambient_light(lobes: Lobes) -> Ambient {
    let normal = lobes.specular.frame[2];
    var light = Ambient(lobes.diffuse * diffuse_environment(normal), reflected_environment(lobes.specular, lobes.to_eye));
    if any(lobes.translucent > vec3(0.0)) {
        light.diffused += lobes.translucent * diffuse_environment(-normal);
    }
    if lobes.coat.f90.x > 0.0 {
        light.reflected += reflected_environment(lobes.coat, lobes.to_eye);
    }
    return light;
}
