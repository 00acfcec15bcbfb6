// Traces the rays of one wave: those that its paths go on by, and then the shadow rays of the wave before.
//
// A thread whose ray is done takes the next from the queue, and does not wait for the others (Aila and Laine 2009).
#import lacquer::color::luma
#import lacquer::rays::random::start_random
#import lacquer::rays::screen::frame
#import lacquer::rays::traverse::{Ray, Stack, Walk, endless, is_over, start_walk, take_step}
#import lacquer::rays::waves::{from_displaced, path_at, paths, paths_in, place_in_queue, queues, shadows, wave}
#import lacquer::rays::world::{casts_no_shadow, displaced}

/// A software driver ends a thread's loops after so many rounds in all, so one thread must not take the whole queue.
const most_rays = 32u;

fn path_ray(index: u32) -> Ray {
    let tag = paths[index].tag;
#ifdef SEE_THROUGH
    start_random(tag, 8u * frame.index + wave);
#endif
    let ignores = select(0u, displaced, wave == 0u && (tag & from_displaced) != 0u);
    return Ray(paths[index].origin, paths[index].direction, endless, ignores, 0u);
}

fn shadow_ray(index: u32) -> Ray {
    return Ray(shadows[index].origin, shadows[index].direction, shadows[index].reach, casts_no_shadow, shadows[index].crosses);
}

fn deliver(walk: Walk, index: u32) {
    if !walk.for_shadow {
        paths[index].hit = walk.hit.place;
    } else if any(walk.hit.passed > vec3(0.0)) {
        let light = walk.hit.passed * shadows[index].light;
        let path = shadows[index].path;
        paths[path].light += light;
        if wave == 1u {
            paths[path].first_light += luma(light);
        }
    }
}

@compute @workgroup_size(64)
fn trace(@builtin(global_invocation_id) id: vec3u) {
    let extended = paths_in(wave);
    let rays = extended + atomicLoad(&queues.shadow_counts[wave]);
    if place_in_queue(id) >= rays {
        return;
    }
    var stack: Stack;
    var walk: Walk;
    var index = 0u;
    var taken = 0u;
    loop {
        if is_over(walk) {
            if taken > 0u {
                deliver(walk, index);
            }
            if taken == most_rays {
                break;
            }
            let place = atomicAdd(&queues.rays_taken[wave], 1u);
            if place >= rays {
                break;
            }
            taken++;
            if place < extended {
                index = path_at(place);
                walk = start_walk(path_ray(index), false);
            } else {
                index = place - extended;
                walk = start_walk(shadow_ray(index), true);
            }
        }
        if !is_over(walk) {
            take_step(&walk, &stack);
        }
    }
}
