// Follows a path of light back from the eye: at each surface one light is tried, and one direction is drawn to go on
// in, and what both can find is shared between them (Kajiya 1986, Veach and Guibas 1995).
#define_import_path lacquer::rays::path
#import lacquer::color::brightest
#import lacquer::pbr::brdf::{Lobes, attenuation, direct_light, lobes_of}
#import lacquer::rays::beacons::{Beacons, aim_at, aimed_density, aimed_direction}
#import lacquer::rays::lights::{Receiver, choose_light, emission_share, shadow_ray, share_for, sky_light}
#import lacquer::rays::materials::surface_of
#import lacquer::rays::random::random_pair
#import lacquer::rays::scatter::{Chances, chances_of, scatter, scatter_density, transmit}
#import lacquer::rays::traverse::{Ray, endless}
#import lacquer::rays::world::{Facet, Place, facet_at, instances, none, one_sided, set_point, unit, unlit, world}
#import lacquer::surface::{Surface, point}

/// The share of diffused rays that may go to beacons. The rest weigh more for it, at each bounce anew.
const aimed_share = 0.15;

struct Path {
    ray: Ray,
    /// The share of what the ray finds that reaches the eye.
    throughput: vec3f,
    light: vec3f,
    /// With which the surface before would draw the ray. 0 if no shadow ray could have gone the same way.
    density: f32,
    /// Surfaces count as at least this rough. Above 0 it blurs caustics, and spares their noise.
    roughness: f32,
    beacons: Beacons,
}

/// A surface that a path has reached.
struct Stop {
    facet: Facet,
    surface: Surface,
    lobes: Lobes,
    from_behind: bool,
}

/// Adds what the surface emits. An unlit one only emits, and leaves the path no throughput.
fn reach(path: ptr<function, Path>, place: Place) -> Stop {
    let instance = place.instance;
    let flags = instances[instance].flags;
    let to_eye = -path.ray.direction;
    var stop: Stop;
    stop.facet = facet_at(place);
    let travelled = distance(stop.facet.position, path.ray.origin);
    stop.from_behind = dot(stop.facet.normal, to_eye) < 0.0;
    set_point(place, stop.facet.position);
    stop.surface = surface_of(instance);
    stop.surface.roughness = max(stop.surface.roughness, path.roughness);
    stop.surface.clearcoat_roughness = max(stop.surface.clearcoat_roughness, path.roughness);
    let side = select(1.0, -1.0, stop.from_behind);
    stop.facet.normal *= side;
    stop.lobes = lobes_of(stop.surface, side * unit(stop.surface.normal), side * point.normal, point.tangent, to_eye);

    if stop.from_behind && stop.surface.thickness > 0.0 && stop.surface.specular_transmission > 0.0 {
        path.throughput *= attenuation(stop.surface, travelled);
    }
    let is_unlit = (flags & unlit) != 0u;
    if !stop.from_behind || (flags & one_sided) == 0u {
        let emitted = max(select(stop.surface.emissive, stop.surface.base_color, is_unlit), vec3(0.0));
        path.light += path.throughput * emitted * emission_share(instance, stop.facet, to_eye, travelled, path.density);
    }
    path.throughput *= f32(!is_unlit);
    return stop;
}

fn leaving(facet: Facet, through: bool) -> vec3f {
    return facet.position + facet.normal * select(facet.margin, -facet.margin, through);
}

/// Light that counts as far as its ray is clear.
struct Promise {
    ray: Ray,
    light: vec3f,
}

fn try_a_light(stop: Stop, chances: Chances, draws: u32, is_last: bool) -> Promise {
    let gloss = stop.lobes.specular;
    let normal = gloss.frame[2];
    let mirror = reflect(-stop.lobes.to_eye, normal);
    let width = 2.0 * gloss.alpha.x * gloss.alpha.y;
    let receiver = Receiver(stop.facet.position, normal, chances.translucent > 0.0, mirror, width, 0.9 * chances.specular, 0u);
    let arrival = choose_light(receiver, world.lights, draws);
    if arrival.light == none {
        return Promise();
    }
    var light = arrival.irradiance * direct_light(stop.lobes, arrival.direction, arrival.spread);
    if arrival.density > 0.0 && !is_last {
        light *= share_for(arrival.density, scatter_density(stop.lobes, chances, arrival.direction));
    }
    let origin = leaving(stop.facet, dot(arrival.direction, normal) < 0.0);
    return Promise(shadow_ray(arrival, stop.facet.position, origin, 0u), light);
}

fn pass_through(path: ptr<function, Path>, stop: Stop, chance: f32, random: vec2f) {
    let is_solid = stop.surface.thickness > 0.0;
    let ior = max(stop.surface.ior, 1.0);
    let direction = transmit(stop.lobes, select(0.0, select(1.0 / ior, ior, stop.from_behind), is_solid), random);
    // A solid has two faces, which share its colour.
    let shared_color = select(vec3(1.0), inverseSqrt(clamp(stop.surface.base_color, vec3(1e-9), vec3(1.0))), is_solid);
    path.throughput *= stop.lobes.transmitted * shared_color / chance;
    path.ray = Ray(leaving(stop.facet, dot(direction, stop.facet.normal) < 0.0), direction, endless, 0u, 0u);
    path.density = 0.0;
}

fn go_on(path: ptr<function, Path>, stop: Stop, chances: Chances) {
    let pair = random_pair();
    let dice = random_pair();
    if dice.x >= 1.0 - chances.transmitted {
        pass_through(path, stop, chances.transmitted, pair);
        return;
    }
    let normal = stop.lobes.specular.frame[2];
    let aim = aim_at(path.beacons, stop.facet.position, normal, aimed_share * chances.diffuse);
    let direction = aimed_direction(aim, scatter(stop.lobes, chances, dice.x, pair), dice.y, pair);
    let opaque = 1.0 - chances.transmitted;
    path.density = scatter_density(stop.lobes, chances, direction);
    let density = opaque * aimed_density(aim, direction, path.density / opaque);
    path.throughput *= direct_light(stop.lobes, direction, 0.0) / max(density, 1e-20);
    path.ray = Ray(leaving(stop.facet, dot(direction, normal) < 0.0), direction, endless, 0u, 0u);
}

/// Draws the path's next ray, and gives the direct light at the stop as it would reach the eye. At the last stop
/// that ray will not be traced, so no share is left to it.
fn shade(path: ptr<function, Path>, stop: Stop, draws: u32, is_last: bool) -> Promise {
    let chances = chances_of(stop.lobes);
    var promise = try_a_light(stop, chances, draws, is_last);
    promise.light *= path.throughput;
    go_on(path, stop, chances);
    return promise;
}

fn escape(path: ptr<function, Path>) {
    path.light += path.throughput * sky_light(path.ray.direction, path.density);
}

/// Russian roulette: a path goes on by a chance of `most` or less. Dark ones end sooner, and the rest make up for them.
fn survives(path: ptr<function, Path>, most: f32) -> bool {
    let chance = min(most, 4.0 * brightest(path.throughput));
    path.throughput /= max(chance, 1e-20);
    return random_pair().x < chance;
}
