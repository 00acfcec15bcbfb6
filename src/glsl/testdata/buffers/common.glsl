#define LOAD(channel, p) texelFetch(channel, (ivec2(p) + ivec2(iResolution.xy)) % ivec2(iResolution.xy), 0)

uint scramble(uvec2 p) { return ((p.x * 1597334673u) ^ (p.y * 3812015801u)) * 1597334673u >> 16; }
