// @morph The old image peels away from a corner, like a sheet of paper.
// @param angle angle 205 0 360 Which way the curl travels, clockwise from the right
// @param radius float 0.13 0.02 0.4 Of the roll, as a share of the box's shorter side
// @param back color #f4f1eadd The paper's other side, through which the picture shows a little
#import lacquer::composite::{atop, over}
#import lacquer::filter::{content_point, content_rect_size, morph_progress, morph_sample_to, premultiply}
#import lacquer::morph::{in_box, lit, old_at, pinned, swell}
#import lacquer::shapes::{box_distance, coverage, ease, heading, span_along, tau}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let point = content_point(uv);
    let size = content_rect_size();
    let roll = max(radius * min(size.x, size.y), 1.0);
    let outward = -heading(angle);
    let span = span_along(size, outward);
    // The sheet lies flat up to a line, goes half way round a cylinder there, and comes back on top of itself.
    let past = dot(point - 0.5 * size, outward) - mix(0.5 * span, -0.5 * span - roll - 1.0, morph_progress());
    let rise = asin(saturate(past / roll));
    let under = point + outward * (roll * rise - max(past, 0.0));
    let top = point + outward * (roll * (0.5 * tau - rise) - min(past, 0.0) - past);
    let on_roll = coverage(past - roll);

    let soft = 0.8 * roll * min(3.0 * swell(morph_progress()), 1.0) + 1e-3;
    let from_flap = box_distance(top - 0.5 * size, 0.5 * size, 0.0);
    let from_roll = max(box_distance(under - 0.5 * size, 0.5 * size, 0.0), 0.0) + max(past - roll, 0.0);
    let flap = old_at(top);
    let roll_shadow = 0.65 * old_at(under).a * pow(1.0 - ease(-soft, 1.5 * soft, from_roll), 1.5);
    let beneath = lit(morph_sample_to(uv), 1.0 - roll_shadow);
    let flap_shadow = 0.6 * flap.a * (1.0 - ease(-soft, soft, from_flap));
    let face = lit(old_at(under), mix(0.6, 1.0, cos(rise)) * (1.0 - flap_shadow));
    let lower = mix(beneath, face, in_box(under) * on_roll);

    let sheen = exp(-14.0 * (rise - 0.35) * (rise - 0.35) - 30.0 * saturate(-past / span));
    let light = 0.5 + 0.44 * cos(rise) + 0.11 * sheen;
    let upper = lit(atop(premultiply(back), flap), light) * coverage(from_flap) * on_roll;
    return pinned(uv, over(upper, lower) * in_box(point));
}
