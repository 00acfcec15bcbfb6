// @morph The old image crumbles, and blows away.
// @param angle angle -20 -180 180 Which way the wind blows, clockwise from the right
// @param grain length 2 1 12 The size of the specks
// @param travel float 0.3 0 1 How far they fly, as a share of the box
#import lacquer::composite::over
#import lacquer::filter::{content_point, content_rect_size, morph_progress, morph_sample_to}
#import lacquer::morph::{in_box, old_at, pinned}
#import lacquer::noise::{cell_of, random3, random_bytes, value_noise}
#import lacquer::shapes::{heading, share_along, span_along}

/// Each speck belongs to one of these. Those of a flock fly alike, so a pixel can work out which of them it sees.
const flocks = 12;
/// In lifetimes of a speck: how much later the upwind side starts than the other, and the last flock than the first.
const sweep = 1.6;
const straggle = 0.45;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = content_point(uv);
    let size = content_rect_size();
    let wind = heading(angle);
    let span = span_along(size, wind);
    let gust = value_noise(point * (7.0 / span));
    let reach = max(travel, 0.0);
    // The age of a speck of the first flock that started here. A speck that has come from upwind is younger.
    let lifetimes = 1.0 + sweep + straggle + 0.25;
    let age_here = lifetimes * morph_progress() - sweep * (1.0 - share_along(point, size, wind)) - 0.25 * gust;

    var specks = vec4f();
    var resting = 0.0;
    for (var flock = 0; flock < flocks; flock++) {
        let luck = random_bytes(vec3(u32(flock), 3u, 5u));
        let speed = reach * (0.5 + luck.x);
        let oldest = max(age_here - straggle * f32(flock) / f32(flocks), 0.0);
        let age = 2.0 * oldest / (1.0 + sqrt(1.0 + 4.0 * sweep * speed * oldest));
        let aside = (luck.y - 0.5) + 0.5 * (gust - 0.5);
        let home = point - span * speed * age * age * (wind + aside * vec2(-wind.y, wind.x));
        if i32(f32(flocks) * random3(cell_of(vec3(home / max(grain, 1.0), 0.0)))) == flock {
            specks = over(old_at(home) * in_box(home) * (1.0 - smoothstep(0.6, 1.0, age)), specks);
            resting = max(resting, 1.0 - smoothstep(0.0, 0.2, age));
        }
    }
    return pinned(uv, over(specks, morph_sample_to(uv) * (1.0 - resting)) * in_box(point));
}
