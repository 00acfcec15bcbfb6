// Chooses the light that is worth a shadow ray.
//
// Candidates stream through a reservoir, weighed by what they would give if nothing were in the way (Talbot et al. 2005,
// Bitterli et al. 2020). A few lights are all candidates. Of many, a tree picks those that are likely to matter (Conty
// Estevez and Kulla 2018).
#define_import_path lacquer::rays::lights
#import lacquer::color::luma
#import lacquer::pbr::environment::background
#import lacquer::pbr::ggx::{frame_about, pi, sample_cosine}
#import lacquer::pbr::lights::incidence
#import lacquer::rays::materials::emissive_surface_of
#import lacquer::rays::peak::peak_density
#import lacquer::rays::random::{random, random_pair}
#import lacquer::rays::sources::{emitter, place_on, sky, sky_cell, sky_cell_count, sky_direction, sources}
#import lacquer::rays::traverse::{Ray, endless}
#import lacquer::rays::world::{Facet, Place, blended, casts_no_shadow, facet_at, glassy, instances, masked, none}
#import lacquer::rays::world::{one_sided, set_point, unit, world}

/// Trees of sums, which shaders/rays/weigh.wgsl fills. The children of node n are 2n and 2n + 1, and 1 is the root.
/// A light is node `world.first_listed_light` plus its index. An emitter weighs its mean luma times its area over 4.
@group(0) @binding(7) var<storage> weights: array<f32>;

/// A point that wants light.
struct Receiver {
    position: vec3f,
    normal: vec3f,
    /// Whether light from behind counts too.
    translucent: bool,
    /// Where its highlight lies, how wide that is, and its share of what the point reflects.
    mirror: vec3f,
    width: f32,
    shine: f32,
    /// A bit for each light, modulo 32, that was lately found hidden. Those are tried less often.
    hidden: u32,
}

/// Light from one direction, if nothing is in the way.
struct Arrival {
    light: u32,
    direction: vec3f,
    distance: f32,
    /// Square on, and divided by the chance of this choice. For an emitter it is a guess, until `with_true_emission`.
    irradiance: vec3f,
    /// Over solid angle, for weighing it against a ray that finds the same light by chance. 0 if none can.
    density: f32,
    /// The tangent of a lamp's angular radius.
    spread: f32,
    /// On an emitter.
    place: Place,
}

/// The share that goes to one of two ways of finding a direction: the power heuristic (Veach and Guibas 1995).
fn share_for(density: f32, other: f32) -> f32 {
    let ratio = min(other / max(density, 1e-20), 1e18);
    return 1.0 / (1.0 + ratio * ratio);
}

fn lamp_arrival(light: u32, position: vec3f) -> Arrival {
    let arriving = incidence(sources[light].lamp, position);
    return Arrival(light, arriving.to_light, arriving.distance, arriving.irradiance, 0.0, arriving.spread, Place());
}

fn mean_emission(light: u32) -> f32 {
    return 4.0 * weights[world.light_weights + world.first_listed_light + light] / sources[light].area;
}

fn emitter_density(facet: Facet, direction: vec3f, distance: f32) -> f32 {
    return distance * distance / max(abs(dot(facet.normal, direction)) * facet.instance_area, 1e-20);
}

fn emitter_arrival(light: u32, position: vec3f, random: vec2f) -> Arrival {
    let place = place_on(sources[light].instance, random);
    let facet = facet_at(place);
    let from_behind = dot(position - facet.position, facet.normal) < 0.0;
    let apart = facet.position + facet.normal * select(facet.margin, -facet.margin, from_behind) - position;
    let distance = max(length(apart), 1e-10);
    let direction = apart / distance;
    let density = emitter_density(facet, direction, distance);
    let is_dark = from_behind && (instances[place.instance].flags & one_sided) != 0u;
    return Arrival(light, direction, distance, vec3(select(mean_emission(light) / density, 0.0, is_dark)), density, 0.0, place);
}

fn cell_density(cell: u32) -> f32 {
    return weights[sky_cell_count + cell] / max(weights[1], 1e-30) * f32(sky_cell_count) / (4.0 * pi);
}

fn sky_density(direction: vec3f) -> f32 {
    if world.light_weights == 0u {
        return 0.0;
    }
    return cell_density(sky_cell(direction));
}

fn sky_arrival(light: u32, pair: vec2f) -> Arrival {
    var node = 1u;
    var left = pair.x * weights[1];
    while node < sky_cell_count {
        let first = weights[2u * node];
        let goes_on = left >= first && weights[2u * node + 1u] > 0.0;
        left -= select(0.0, first, goes_on);
        node = 2u * node + u32(goes_on);
    }
    let direction = sky_direction(node - sky_cell_count, vec2(random(), pair.y));
    let density = cell_density(node - sky_cell_count);
    let irradiance = select(vec3(0.0), background(direction) / density, density > 0.0);
    return Arrival(light, direction, endless, irradiance, density, 0.0, Place());
}

fn arrival_from(light: u32, position: vec3f, random: vec2f) -> Arrival {
    switch sources[light].kind {
        case emitter: { return emitter_arrival(light, position, random); }
        case sky: { return sky_arrival(light, random); }
        default: { return lamp_arrival(light, position); }
    }
}

/// It is 0 only if none of the node's lights can reach the receiver.
fn promise_of(node: u32, receiver: Receiver) -> f32 {
    let sphere = sources[node / 2u].children[node % 2u];
    let apart = sphere.xyz - receiver.position;
    let square = dot(apart, apart) + 1e-20;
    let height = dot(apart, receiver.normal);
    let cosine = saturate((select(height, abs(height), receiver.translucent) + sphere.w) * inverseSqrt(square));
    return weights[world.light_weights + node] * cosine / max(square, 0.5 * sphere.w * sphere.w);
}

struct Pick {
    light: u32,
    /// 0 if there is no light to pick.
    chance: f32,
}

fn pick_from_tree(receiver: Receiver, random: f32) -> Pick {
    var node = 1u;
    var chance = 1.0;
    var left = random;
    while node < world.first_listed_light {
        let promises = vec2(promise_of(2u * node, receiver), promise_of(2u * node + 1u, receiver));
        if promises.x + promises.y <= 0.0 {
            return Pick(0u, 0.0);
        }
        let shares = promises / (promises.x + promises.y);
        let second = left >= shares.x && shares.y > 0.0;
        let share = select(shares.x, shares.y, second);
        left = min((left - select(0.0, shares.x, second)) / share, 0.9999999);
        chance *= share;
        node = 2u * node + u32(second);
    }
    return Pick(node - world.first_listed_light, chance);
}

fn light_bit(light: u32) -> u32 {
    return 1u << (light % 32u);
}

fn worth_of(arrival: Arrival, receiver: Receiver) -> f32 {
    let height = dot(arrival.direction, receiver.normal);
    let cosine = select(max(height, 0.0), abs(height), receiver.translucent);
    let width = receiver.width + 0.5 * arrival.spread * arrival.spread;
    let highlight = select(0.0, peak_density(receiver.mirror, width, arrival.direction), cosine > 0.0);
    let doubt = select(1.0, 0.15, (receiver.hidden & light_bit(arrival.light)) != 0u);
    return luma(arrival.irradiance) * mix(cosine / pi, highlight, receiver.shine) * doubt;
}

fn with_true_emission(guess: Arrival) -> Arrival {
    var arrival = guess;
    let instance = arrival.place.instance;
    set_point(arrival.place, facet_at(arrival.place).position);
    let surface = emissive_surface_of(instance);
    let flags = instances[instance].flags;
    let is_cut = (flags & masked) != 0u && surface.alpha < instances[instance].cutoff;
    let cover = select(select(1.0, saturate(surface.alpha), (flags & blended) != 0u), 0.0, is_cut);
    arrival.irradiance *= max(surface.emissive, vec3(0.0)) * cover / mean_emission(arrival.light);
    return arrival;
}

/// One arrival that stands for all the lights before `end`. Its `light` is `none` if they give nothing.
/// The tree gets `draws` candidates, and each listed light one.
fn choose_light(receiver: Receiver, end: u32, draws: u32) -> Arrival {
    let drawn = select(0u, draws, world.first_listed_light > 0u);
    let on_light = random_pair();
    let dice = random_pair();
    var chosen = Arrival(none, receiver.normal, 0.0, vec3(0.0), 0.0, 0.0, Place());
    var chosen_weight = 1.0;
    var total = 0.0;
    var left = dice.x;
    for (var candidate = 0u; candidate < drawn + end - world.first_listed_light; candidate++) {
        var pick = Pick(world.first_listed_light + candidate - drawn, 1.0);
        if candidate < drawn {
            pick = pick_from_tree(receiver, (f32(candidate) + dice.y) / f32(drawn));
            pick.chance *= f32(drawn);
            if pick.chance == 0.0 {
                continue;
            }
        }
        var arrival = arrival_from(pick.light, receiver.position, on_light);
        arrival.irradiance /= pick.chance;
        let weight = worth_of(arrival, receiver);
        if weight > 0.0 {
            total += weight;
            let share = weight / total;
            let taken = left < share;
            left = min(select((left - share) / (1.0 - share), left / share, taken), 0.9999999);
            if taken {
                chosen = arrival;
                chosen_weight = weight;
            }
        }
    }
    chosen.irradiance *= total / chosen_weight;
    if chosen.light != none && sources[chosen.light].kind == emitter {
        return with_true_emission(chosen);
    }
    return chosen;
}

/// A lamp gives its light from its centre, but is looked for anywhere on its disc. It shines straight through glass,
/// since no refracted ray could find it.
fn shadow_ray(arrival: Arrival, receiver: vec3f, origin: vec3f, ignores: u32) -> Ray {
    var ray = Ray(origin, arrival.direction, endless, ignores | casts_no_shadow, 0u);
    // It starts beside the receiver, and must end where it would have.
    if arrival.distance < endless {
        let apart = receiver - origin + arrival.direction * arrival.distance;
        ray.direction = unit(apart);
        ray.reach = length(apart) * 0.99999;
    }
    if arrival.density == 0.0 {
        ray.crosses = glassy;
        ray.reach = select(ray.reach, 0.0, sources[arrival.light].has_shadows == 0u);
        if arrival.spread > 0.0 {
            ray.direction = normalize(frame_about(ray.direction) * vec3(sample_cosine(random_pair()).xy * arrival.spread, 1.0));
        }
    }
    return ray;
}

/// The share of an instance's emission that counts, for a ray of that `density` that has hit it.
fn emission_share(instance: u32, facet: Facet, direction: vec3f, distance: f32, density: f32) -> f32 {
    let light = instances[instance].light;
    if light == none || density == 0.0 || mean_emission(light) == 0.0 {
        return 1.0;
    }
    return share_for(density, emitter_density(facet, direction, distance));
}

/// What counts of the sky, for a ray of that `density` that has hit nothing.
fn sky_light(direction: vec3f, density: f32) -> vec3f {
    return background(direction) * select(share_for(density, sky_density(direction)), 1.0, density == 0.0);
}
