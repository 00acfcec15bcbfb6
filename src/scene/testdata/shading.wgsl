// Asks the shading modules one question for each element of `probes`.
#import lacquer::pbr::brdf::{Lobes, direct_light, lobes_of}
#import lacquer::pbr::environment::{ambient_light, background, blurred_environment, diffuse_environment}
#import lacquer::surface::plain_surface

struct Probe {
    direction: vec3f,
    roughness: f32,
    metallic: f32,
    clearcoat: f32,
    anisotropy: f32,
    translucency: f32,
    answers: array<vec4f, 3>,
}

@group(0) @binding(0) var<storage, read_write> probes: array<Probe>;

/// Of a white surface that faces +z.
fn lobes_for(probe: Probe) -> Lobes {
    var surface = plain_surface();
    surface.base_color = vec3(1.0);
    surface.roughness = probe.roughness;
    surface.metallic = probe.metallic;
    surface.clearcoat = probe.clearcoat;
    surface.anisotropy_strength = probe.anisotropy;
    surface.diffuse_transmission = probe.translucency;
    const up = vec3(0.0, 0.0, 1.0);
    return lobes_of(surface, up, up, vec4(1.0, 0.0, 0.0, 1.0), probe.direction);
}

/// White light from all sides: by the table, and as the plain sum of many lamps.
@compute @workgroup_size(1)
fn furnace(@builtin(global_invocation_id) id: vec3u) {
    const count = 40000u;
    let lobes = lobes_for(probes[id.x]);
    var sum = vec3(0.0);
    for (var index = 0u; index < count; index++) {
        let height = 1.0 - 2.0 * (f32(index) + 0.5) / f32(count);
        let around = f32(index * 2654435769u) * (6.2831853 * 0x1p-32);
        sum += direct_light(lobes, vec3(sqrt(1.0 - height * height) * vec2(cos(around), sin(around)), height), 0.0);
    }
    let ambient = ambient_light(lobes);
    probes[id.x].answers[0] = vec4(ambient.diffused + ambient.reflected, 0.0);
    probes[id.x].answers[1] = vec4(sum * (12.566371 / f32(count)), 0.0);
}

@compute @workgroup_size(1)
fn look(@builtin(global_invocation_id) id: vec3u) {
    let probe = probes[id.x];
    probes[id.x].answers[0] = vec4(background(probe.direction), 0.0);
    probes[id.x].answers[1] = vec4(diffuse_environment(probe.direction), 0.0);
    probes[id.x].answers[2] = vec4(blurred_environment(probe.direction, probe.roughness), 0.0);
}
