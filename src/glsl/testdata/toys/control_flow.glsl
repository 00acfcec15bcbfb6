// Each band of the picture tries one construct, and shows its result as a colour.
int counter;
int next() { return ++counter; }
bool note(bool answer) { counter += 3; return answer; }

int falls(int n) {
    int sum = 0;
    switch (n) {
        case 0: sum += 1;
        case 1: int later = 2; sum += later; if (counter > 100) break;
        default: sum += 4;
        case 5: case 6: later = 8; sum += later; break;
        case 7: return 20;
    }
    return sum;
}

int always_returns(uint n) {
    switch (n) {
        case 1u: counter++;
        case 2u: return counter + 5;
        default: return 9;
    }
}

void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
void bump(inout int a) { a += 2; counter = 7; a += counter; }
void half_set(out vec2 v, int n) { v = vec2(0); if (n > 3) v.y = 4.0; }
int twice(int n) { n *= 2; return n; }

int band(int row, int n) {
    int a = n, b = 1, list[4] = int[](3, 1, 4, 1);
    if (row == 0) return falls(n);
    else if (row == 1) return always_returns(uint(n));
    else if (row == 2) {
        for (int i = 0; i < 6; i++) {
            switch (i % 3) { case 0: continue; case 1: break; default: b += n; }
            if (b > 9) break;
            b++;
        }
        return b;
    }
    else if (row == 3) { while (a-- > 0) { if (a == 2) continue; b += a; } return b + a; }
    else if (row == 4) { do { if (++b % 2 == 0) continue; a += 2; } while (b < n); return a; }
    else if (row == 5) return (n > 2 && note(n > 4)) || note(false) ? counter + 10 : counter;
    else if (row == 6) { list[b++] += 5; list[b++] = n; return list[1] + list[2] + b; }
    else if (row == 7) { swap(a, b); swap(list[0], list[n & 3]); return a + 2 * b + list[0]; }
    else if (row == 8) { bump(counter); return counter + n; }
    else if (row == 9) { a = next(); b = next() * 2; return a + b + twice(n) + n; }
    else if (row == 10) { vec2 v = vec2(9); half_set(v, n); return int(v.x + v.y); }
    else if (row == 11) { a = b = n++; return a + b + n; }
    else if (row == 12) { for (;;) { if ((b *= 2) > n) return b; } }
    else if (row == 13) { for (int i = 0, j = 8; i < j; i++, j -= 2) b += i * n; return b; }
    else if (row == 14) return n < 2 ? next() : n < 5 ? twice(next()) + 3 : (a++, a + b);
    for (int i = 0; i < 3; i++) { int fresh /* cleared */; fresh += n; b += fresh; }
    return b;
}

void mainImage(out vec4 color, in vec2 at) {
    ivec2 cell = ivec2(at / iResolution.xy * vec2(8, 16));
    int value = band(cell.y, cell.x);
    color = vec4(float(value) / 32.0, float(value % 4) / 4.0, float(counter) / 16.0, 1);
}
