#define mainImage(O, U) void_ = 0; vec2 R = iResolution.xy, u = (U + U - R) / R.y; for (int c; c < 3; O[c++] = .5 + .5 * sin(length(u) * 9. - iTime + float(c)) * cos(atan(u.y, u.x) * 3.)) u += .05
int void_;
void paint(out vec4 O, vec2 U) { mainImage(O, U); }
#undef mainImage
void mainImage(out vec4 o, vec2 u) {
    paint(o, u);
    u.x < 8. ? o = o.zyxw : u.y < 8. ? o -= o : o;
    if (u.x > 40. && u.y > 40.) { o.rg = o.gr; return; }
    o.b *= o.b;
}
