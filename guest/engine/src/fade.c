// Palette fades.
#include <engine/palette.h>
#include <engine/video.h>

rgb_t rgb_mix(rgb_t from, rgb_t to, int part, int whole) {
    return (rgb_t){from.red + (to.red - from.red) * part / whole,
                   from.green + (to.green - from.green) * part / whole,
                   from.blue + (to.blue - from.blue) * part / whole};
}

void palette_fade(const palette_t *to, int frames) {
    palette_t from;
    palette_t mixed;
    palette_read(0, 256, from.colors);
    for (int frame = 1; frame < frames; frame++) {
        for (int i = 0; i < 256; i++) {
            mixed.colors[i] = rgb_mix(from.colors[i], to->colors[i], frame, frames);
        }
        palette_write(0, 256, mixed.colors);
        video_wait_retrace();
    }
    palette_load(to);
}

void palette_fade_to_color(rgb_t color, int frames) {
    palette_t plain;
    for (int i = 0; i < 256; i++) {
        plain.colors[i] = color;
    }
    palette_fade(&plain, frames);
}

void palette_fill(rgb_t color) {
    palette_fade_to_color(color, 1);
}
