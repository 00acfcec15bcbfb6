// Conway's Life, with a count that half floats could not hold.
void mainImage(out vec4 cell, in vec2 at) {
    if (iFrame == 0) {
        cell = vec4(scramble(uvec2(at)) % 3u == 0u && at.y < iResolution.y * 0.7, 100000, 0, 0);
        return;
    }
    cell = LOAD(iChannel0, at);
    float around = -cell.x;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) around += LOAD(iChannel0, ivec2(at) + ivec2(x, y)).x;
    cell.x = float(around == 3.0 || (around == 2.0 && cell.x > 0.5));
    cell.y += cell.x;
}
