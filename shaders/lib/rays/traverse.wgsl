// Finds what a ray meets, in trees of eight-wide compressed nodes (after Ylitie, Karras and Laine 2017).
//
// An instance is a node like any other, so one loop and one stack serve both levels, and instances too are visited from
// near to far.
#define_import_path lacquer::rays::traverse
#import lacquer::rays::materials::see_through_surface_of
#import lacquer::rays::random::random
#import lacquer::rays::world::{Place, blended, casts_no_shadow, corner, facet_at, geometry, glassy, instances}
#import lacquer::rays::world::{masked, none, one_sided, set_point, world}

struct Ray {
    origin: vec3f,
    direction: vec3f,
    reach: f32,
    /// Instances with any of these flags are not there.
    ignores: u32,
    /// `one_sided` lets it through the backs of such instances, as a camera sees, and `glassy` straight through glass.
    crosses: u32,
}

struct Hit {
    /// Its instance is `none` if nothing was hit.
    place: Place,
    distance: f32,
    /// What the surfaces that a shadow ray crossed let through.
    passed: vec3f,
}

const endless = 1e30;

/// The children of one node that are yet to be visited.
struct Children {
    /// The address of the first child that is a node.
    first: u32,
    /// The low byte has the slots to visit, and the next one all the slots that hold nodes.
    slots: u32,
}

/// A level of a tree needs one entry at most, and the builder limits the levels. See src/scene/rays/bvh.h.
alias Stack = array<Children, 32>;

const node_words = 5u;

/// A ray in the space of the tree that it is in.
struct Local {
    origin: vec3f,
    direction: vec3f,
    inverse: vec3f,
}

fn local_ray(origin: vec3f, direction: vec3f) -> Local {
    return Local(origin, direction, 1.0 / select(direction, vec3(1e-20), abs(direction) < vec3(1e-20)));
}

fn bytes_of(word: u32) -> vec4f {
    return vec4f(vec4(word, word >> 8u, word >> 16u, word >> 24u) & vec4(0xffu));
}

/// Which of four boxes the ray enters. `near` and `far` hold their planes along each axis, a byte to a box.
fn boxes_entered(near: vec3u, far: vec3u, scale: vec3f, shift: vec3f, reach: f32) -> vec4<bool> {
    let enters = max(
        max(bytes_of(near.x) * scale.x + shift.x, bytes_of(near.y) * scale.y + shift.y),
        max(bytes_of(near.z) * scale.z + shift.z, vec4(0.0)),
    );
    let leaves = min(
        min(bytes_of(far.x) * scale.x + shift.x, bytes_of(far.y) * scale.y + shift.y),
        min(bytes_of(far.z) * scale.z + shift.z, vec4(reach)),
    );
    // Rounding must not lose a flat box (Ize 2013).
    return enters <= leaves * 1.000001;
}

/// The bits of a node's contents that belong to each slot.
const first_slots = vec4(0x01000007u, 0x02000038u, 0x040001c0u, 0x08000e00u);
const second_slots = vec4(0x10007000u, 0x20038000u, 0x401c0000u, 0x80e00000u);

/// The bits of a node's contents that belong to the children that the ray enters.
fn contents_entered(node: u32, links: vec4u, ray: Local, reach: f32) -> u32 {
    let grid = geometry[node];
    let x = geometry[node + 2u];
    let y = geometry[node + 3u];
    let z = geometry[node + 4u];
    let scale = bitcast<vec3f>(vec3(grid.w << 16u, grid.w & 0xffff0000u, links.w)) * ray.inverse;
    let shift = (bitcast<vec3f>(grid.xyz) - ray.origin) * ray.inverse;
    // Near sides, and then far ones.
    let xs = select(x, x.zwxy, ray.inverse.x < 0.0);
    let ys = select(y, y.zwxy, ray.inverse.y < 0.0);
    let zs = select(z, z.zwxy, ray.inverse.z < 0.0);
    let first = boxes_entered(vec3(xs.x, ys.x, zs.x), vec3(xs.z, ys.z, zs.z), scale, shift, reach);
    let second = boxes_entered(vec3(xs.y, ys.y, zs.y), vec3(xs.w, ys.w, zs.w), scale, shift, reach);
    let entered = select(vec4(0u), first_slots, first) | select(vec4(0u), second_slots, second);
    return (entered.x | entered.y | entered.z | entered.w) & links.z;
}

fn prefer(slots: u32, preferred: u32) -> u32 {
    return select(slots, slots & preferred, (slots & preferred) != 0u);
}

/// One bit of the low byte. The bits of a slot's number say on which side of its node it lies, along x, y and z.
fn nearest_slot(slots: u32, ray: Local) -> u32 {
    let near = select(vec3(0x55u, 0x33u, 0x0fu), vec3(0xaau, 0xccu, 0xf0u), ray.inverse < vec3(0.0));
    return prefer(prefer(prefer(slots & 0xffu, near.z), near.y), near.x);
}

struct Crossing {
    /// Negative for a miss.
    distance: f32,
    weights: vec2f,
    from_behind: bool,
}

/// By Plücker coordinates. Two triangles work out exactly opposite numbers for an edge that they share, so no ray slips
/// between them.
fn cross_triangle(triangle: u32, ray: Local) -> Crossing {
    let a = corner(triangle, 0u) - ray.origin;
    let b = corner(triangle, 1u) - ray.origin;
    let c = corner(triangle, 2u) - ray.origin;
    let sides = ray.direction * mat3x3(cross(c - b, c + b), cross(a - c, a + c), cross(b - a, b + a));
    let total = sides.x + sides.y + sides.z;
    let shares = sides / total;
    let normal = cross(b - a, c - a);
    let inside = total != 0.0 && min(shares.x, min(shares.y, shares.z)) >= -0x1p-21;
    let along = dot(normal, ray.direction);
    return Crossing(select(-1.0, dot(normal, a) / along, inside), shares.yz, along > 0.0);
}

/// How much light goes straight through a place whose instance has some of the flags `masked`, `blended` and `glassy`.
fn passage(place: Place, flags: u32) -> vec3f {
    set_point(place, facet_at(place).position);
    let surface = see_through_surface_of(place.instance);
    var cover = select(1.0, saturate(surface.alpha), (flags & blended) != 0u);
    if (flags & masked) != 0u && surface.alpha < instances[place.instance].cutoff {
        cover = 0.0;
    }
    // A solid has two faces, which share its colour.
    let tint = select(saturate(surface.base_color), sqrt(saturate(surface.base_color)), surface.thickness > 0.0);
    let clear = saturate(surface.specular_transmission) * saturate(1.0 - surface.metallic) * 0.96;
    return 1.0 - cover + cover * tint * select(0.0, clear, (flags & glassy) != 0u);
}

/// Whether the ray ends at a place that it has reached.
fn stops(place: Place, flags: u32, for_shadow: bool, passed: ptr<function, vec3f>) -> bool {
#ifdef SEE_THROUGH
    if (flags & (masked | blended | glassy)) != 0u {
        let share = passage(place, flags);
        if !for_shadow {
            return random() >= share.x;
        }
        *passed *= share;
        return all(*passed == vec3(0.0));
    }
#endif
    return true;
}

/// A ray on its way through the trees.
struct Walk {
    ray: Ray,
    for_shadow: bool,
    hit: Hit,
    /// The ray, the root, and the instance with its flags, for the tree that it is in.
    local: Local,
    tree: u32,
    instance: u32,
    flags: u32,
    children: Children,
    depth: u32,
    depth_at_instance: u32,
    /// Word 1 of the last node, and the bits of its contents for the triangles that are yet to be tried.
    links: vec4u,
    triangles: u32,
}

fn start_walk(ray: Ray, for_shadow: bool) -> Walk {
    let nothing = Hit(Place(none, 0u, vec2(0.0)), ray.reach, vec3(1.0));
    let root = Children(world.top, select(0u, 0x101u, world.instances > 0u));
    return Walk(ray, for_shadow, nothing, local_ray(ray.origin, ray.direction), world.top, none, 0u, root, 0u, none, vec4(0u), 0u);
}

fn is_over(walk: Walk) -> bool {
    return (walk.children.slots & 0xffu) == 0u && walk.depth == 0u && walk.triangles == 0u;
}

/// Gives the address of the nearest child that is left.
fn take_child(walk: ptr<function, Walk>, stack: ptr<function, Stack>) -> u32 {
    if (walk.children.slots & 0xffu) == 0u {
        if walk.depth == walk.depth_at_instance {
            walk.local = local_ray(walk.ray.origin, walk.ray.direction);
            walk.tree = world.top;
            walk.depth_at_instance = none;
        }
        walk.depth--;
        walk.children = stack[walk.depth];
    }
    let slot = nearest_slot(walk.children.slots, walk.local);
    walk.children.slots ^= slot;
    if (walk.children.slots & 0xffu) != 0u {
        stack[walk.depth] = walk.children;
        walk.depth++;
    }
    return walk.children.first + node_words * countOneBits((walk.children.slots >> 8u) & (slot - 1u));
}

fn enter_instance(walk: ptr<function, Walk>, node: u32, links: vec4u) {
    let inverse = mat3x3(corner(node, 2u), corner(node, 3u), corner(node, 4u));
    walk.local = local_ray(inverse * (walk.ray.origin - corner(node, 0u)), inverse * walk.ray.direction);
    walk.tree = links.x;
    walk.instance = links.y;
    walk.flags = links.w & (walk.ray.crosses | masked | blended);
    walk.depth_at_instance = walk.depth;
}

fn try_triangle(walk: ptr<function, Walk>, triangle: u32) {
    let crossing = cross_triangle(triangle, walk.local);
    let culled = crossing.from_behind && (walk.flags & one_sided) != 0u;
    if crossing.distance > 0.0 && crossing.distance < walk.hit.distance && !culled {
        let place = Place(walk.instance, triangle, crossing.weights);
        var passed = walk.hit.passed;
        if !stops(place, walk.flags, walk.for_shadow, &passed) {
            walk.hit.passed = passed;
            return;
        }
        walk.hit = Hit(place, crossing.distance, vec3(0.0));
        if walk.for_shadow {
            walk.children.slots = 0u;
            walk.triangles = 0u;
            walk.depth = 0u;
        }
    }
}

fn visit_node(walk: ptr<function, Walk>, stack: ptr<function, Stack>) {
    var node = take_child(walk, stack);
    walk.links = geometry[node + 1u];
    if walk.links.z == 0u {
        if (walk.links.w & walk.ray.ignores) != 0u {
            walk.children.slots = 0u;
            return;
        }
        enter_instance(walk, node, walk.links);
        node = walk.tree;
        walk.links = geometry[node + 1u];
    }
    let entered = contents_entered(node, walk.links, walk.local, walk.hit.distance);
    walk.children = Children(walk.tree + walk.links.x, (entered >> 24u) | ((walk.links.z >> 24u) << 8u));
    walk.triangles = entered & 0xffffffu;
}

/// For a walk that is not over. It tries one triangle at most, so that a thread with many does not hold up the rest.
fn take_step(walk: ptr<function, Walk>, stack: ptr<function, Stack>) {
    if walk.triangles == 0u {
        visit_node(walk, stack);
    }
    if walk.triangles != 0u {
        let before = walk.links.z & (walk.triangles - 1u) & ~walk.triangles;
        walk.triangles &= walk.triangles - 1u;
        try_triangle(walk, walk.tree + walk.links.y + 3u * countOneBits(before));
    }
}

fn traverse(ray: Ray, for_shadow: bool) -> Hit {
    var walk = start_walk(ray, for_shadow);
    var stack: Stack;
    while !is_over(walk) {
        take_step(&walk, &stack);
    }
    return walk.hit;
}

/// A surface that is partly there is hit by chance.
fn nearest_hit(ray: Ray) -> Hit {
    return traverse(ray, false);
}

/// The share of light that gets from one end of the ray to the other.
fn transmittance(ray: Ray) -> vec3f {
    return traverse(ray, true).passed;
}
