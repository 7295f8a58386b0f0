/* Text, buttons, lists and fields. */
#include "gui/widgets.h"

#include <string.h>

enum { GAP = 4, BUTTON_HEIGHT = 20, WHEEL_ROWS = 3, STATUS_MARGIN = 6 };

static rect whole(const ui *gui) {
    const canvas *target = &gui->canvas;
    const int scale = target->scale;
    return (rect){0, 0, (target->width + scale - 1) / scale, (target->height + scale - 1) / scale};
}

static int text_width(const char *text) {
    return (int)strlen(text) * GLYPH_WIDTH;
}

static rect centred_vertically(rect area, int height) {
    return (rect){area.x, area.y + (area.h - height) / 2, area.w, height};
}

void ui_begin(ui *gui) {
    gui->canvas.clip = whole(gui);
    gui->tooltip = NULL;
    if (gui->input.pressed) {
        gui->press_x = gui->mouse_x;
        gui->press_y = gui->mouse_y;
    }
}

void ui_end(ui *gui) {
    const rect window = gui->canvas.clip = whole(gui);
    if (gui->tooltip && gui->mouse_rests && !gui->mouse_down) {
        rect box = {0, gui->mouse_y + 20, text_width(gui->tooltip) + 2 * PADDING, 24};
        box.x = clamp(gui->mouse_x - PADDING, GAP, window.w - box.w - GAP);
        box.y = box.y + box.h > window.h ? gui->mouse_y - 32 : box.y;
        canvas_rounded(&gui->canvas, rect_inset(box, -1, -1), COLOUR_FAINT);
        canvas_rounded(&gui->canvas, box, COLOUR_DESK);
        box = rect_inset(box, PADDING, 0);
        ui_text(gui, &box, COLOUR_TEXT, "%s", gui->tooltip);
    }
    if (!gui->mouse_down) {
        gui->grabbed = NULL;
    }
    gui->input = (ui_input){0};
}

rect ui_clip(ui *gui, rect area) {
    const rect before = gui->canvas.clip;
    gui->canvas.clip = rect_overlap(area, before);
    return before;
}

bool ui_hovers(const ui *gui, rect area) {
    return !gui->grabbed &&
           rect_holds(rect_overlap(area, gui->canvas.clip), gui->mouse_x, gui->mouse_y);
}

bool ui_clicked(const ui *gui, rect area) {
    return gui->input.pressed && ui_hovers(gui, area);
}

bool ui_dragged(ui *gui, rect area, const void *id) {
    if (ui_clicked(gui, area)) {
        gui->grabbed = id;
    }
    return gui->grabbed == id;
}

void ui_tooltip(ui *gui, rect area, const char *text) {
    if (ui_hovers(gui, area)) {
        gui->tooltip = text;
    }
}

static void draw_text(ui *gui, rect area, uint32_t colour, const char *text) {
    const int columns = area.w / GLYPH_WIDTH;
    const int y = centred_vertically(area, GLYPH_HEIGHT).y;
    int length = (int)strlen(text);
    if (length > columns) {
        length = columns > 0 ? columns - 1 : 0;
        for (int dot = 0; dot < 3 && columns > 0; dot++) {
            canvas_fill(&gui->canvas, (rect){area.x + length * GLYPH_WIDTH + dot * 3, y + 10, 1, 1},
                        colour);
        }
    }
    canvas_text(&gui->canvas, area.x, y, text, length, colour);
}

void ui_text(ui *gui, rect *strip, uint32_t colour, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    draw_text(gui, cut_left(strip, text_width(text)), colour, text);
}

void ui_text_right(ui *gui, rect *strip, uint32_t colour, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    draw_text(gui, cut_right(strip, text_width(text)), colour, text);
}

void ui_cell(ui *gui, rect *strip, int columns, uint32_t colour, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    draw_text(gui, cut_left(strip, columns * GLYPH_WIDTH), colour, text);
    cut_left(strip, GLYPH_WIDTH);
}

void ui_fact(ui *gui, rect *strip, const char *name, const char *format, ...) {
    FORMAT_ARGUMENTS(text, format);
    if (text_width(name) + GLYPH_WIDTH + text_width(text) > strip->w) {
        strip->w = 0; /* half a fact would mislead */
    }
    ui_text(gui, strip, COLOUR_DIM, "%s ", name);
    ui_text(gui, strip, COLOUR_TEXT, "%s", text);
    cut_left(strip, 2 * GLYPH_WIDTH);
}

int wrap_length(const char *text, int length, int columns) {
    columns = columns > 0 ? columns : 1;
    if (length <= columns) {
        return length;
    }
    /* A list reads best when it breaks after a comma; a sentence breaks at any blank. */
    for (int pass = text[length - 1] == '.'; pass < 2; pass++) {
        for (int end = columns; end > columns / 2 && end > 1; end--) {
            if (text[end - 1] == ' ' && (pass > 0 || text[end - 2] == ',')) {
                return end;
            }
        }
    }
    return columns;
}

void ui_paragraph(ui *gui, rect *area, uint32_t colour, const char *text) {
    while (*text && area->h >= ROW_HEIGHT) {
        const int length = wrap_length(text, (int)strlen(text), area->w / GLYPH_WIDTH);
        rect row = cut_top(area, ROW_HEIGHT);
        ui_text(gui, &row, colour, "%.*s", length, text);
        text += length;
    }
}

void ui_swatch(ui *gui, rect *strip, uint32_t colour) {
    const rect box = centred_vertically(cut_left(strip, 12), 12);
    canvas_fill(&gui->canvas, box, colour);
    canvas_outline(&gui->canvas, box, colour_mix(colour, COLOUR_BRIGHT, 64));
    cut_left(strip, GAP + 2);
}

rect ui_top_bar(ui *gui, rect *area) {
    const rect bar = cut_top(area, BAR_HEIGHT);
    canvas_fill(&gui->canvas, cut_top(area, 1), COLOUR_BAR);
    return rect_inset(bar, PADDING, 0);
}

static rect cut_bottom_bar(ui *gui, rect *area, int height) {
    const rect bar = cut_bottom(area, height);
    canvas_fill(&gui->canvas, cut_bottom(area, 1), COLOUR_BAR);
    return rect_inset(bar, PADDING, 0);
}

rect ui_bottom_bar(ui *gui, rect *area) {
    return cut_bottom_bar(gui, area, ROW_HEIGHT + STATUS_MARGIN);
}

picture_bars ui_picture_bars(ui *gui, rect *area, int status_rows) {
    const int status_height = status_rows * (ROW_HEIGHT + 3) + STATUS_MARGIN - 3;
    rect middle = *area;
    cut_top(&middle, BAR_HEIGHT);
    cut_bottom(&middle, status_height);
    canvas_fill_around(&gui->canvas, *area, middle, COLOUR_PANEL);
    const rect controls = ui_top_bar(gui, area);
    return (picture_bars){controls, cut_bottom_bar(gui, area, status_height)};
}

bool ui_button(ui *gui, rect *strip, const char *label, bool lit, const char *tooltip) {
    const int width = text_width(label) + 2 * PADDING - 2;
    if (width > strip->w) {
        strip->w = 0;
        return false;
    }
    const int height = strip->h > BAR_HEIGHT ? BUTTON_HEIGHT + GAP : BUTTON_HEIGHT;
    const rect box = centred_vertically(cut_left(strip, width), height);
    cut_left(strip, GAP);
    const bool hovers = ui_hovers(gui, box);
    const uint32_t resting = lit ? colour_mix(COLOUR_SELECTED, COLOUR_BLUE, 48) : COLOUR_BUTTON;
    canvas_rounded(&gui->canvas, box,
                   hovers ? colour_mix(resting, COLOUR_BRIGHT, gui->mouse_down ? 56 : 28)
                          : resting);
    draw_text(gui, rect_inset(box, PADDING - 1, 0), lit || hovers ? COLOUR_BRIGHT : COLOUR_TEXT,
              label);
    ui_tooltip(gui, box, tooltip);
    return ui_clicked(gui, box);
}

bool ui_choice(ui *gui, rect *strip, const char *const *labels, int *chosen, const char *tooltip) {
    const int before = *chosen;
    for (int i = 0; labels[i]; i++) {
        if (ui_button(gui, strip, labels[i], i == before, tooltip)) {
            *chosen = i;
        }
        strip->x -= GAP - 1;
        strip->w += GAP - 1;
    }
    cut_left(strip, PADDING + GAP);
    return *chosen != before;
}

bool ui_row(ui *gui, rect row, bool selected) {
    if (selected || ui_hovers(gui, row)) {
        canvas_fill(&gui->canvas, row, selected ? COLOUR_SELECTED : COLOUR_BAR);
    }
    return ui_clicked(gui, row);
}

int ui_scroll(ui *gui, rect *area, int count, int *first) {
    const int fit = area->h / ROW_HEIGHT;
    if (ui_hovers(gui, *area)) {
        *first -= gui->input.wheel * WHEEL_ROWS;
    }
    const rect track = cut_right(area, SCROLL_WIDTH);
    if (fit <= 0 || count <= fit) {
        *first = 0;
        return fit;
    }
    const int height = clamp(track.h * fit / count, ROW_HEIGHT, track.h - 1);
    const int travel = track.h > height ? track.h - height : 1;
    const bool held = ui_dragged(gui, track, first);
    if (held) {
        *first = (int)((int64_t)(gui->mouse_y - track.y - height / 2) * (count - fit) / travel);
    }
    *first = clamp(*first, 0, count - fit);
    const rect thumb = {track.x + 2, track.y + (int)((int64_t)travel * *first / (count - fit)),
                        SCROLL_WIDTH - 4, height};
    canvas_rounded(&gui->canvas, thumb, held || ui_hovers(gui, track) ? COLOUR_DIM : COLOUR_HOVER);
    return fit;
}

/* Takes the next wrapped row off the text, and returns its length. */
static int next_row(const char **text, const char *end, int columns) {
    const char *start = *text;
    const char *line_end = memchr(start, '\n', (size_t)(end - start));
    const int rest = (int)((line_end ? line_end : end) - start);
    const int length = wrap_length(start, rest, columns);
    *text += length + (line_end && length == rest);
    return length;
}

void ui_transcript(ui *gui, rect area, const char *text, size_t size, int *rows_back,
                   uint32_t (*colour_of)(const char *line)) {
    const char *end = text + size;
    text += size > TRANSCRIPT_MAX ? size - TRANSCRIPT_MAX : 0;
    const int columns = (area.w - SCROLL_WIDTH - PADDING) / GLYPH_WIDTH;
    int count = 0;
    for (const char *at = text; at < end; count++) {
        next_row(&at, end, columns);
    }
    const int hidden = clamp(count - area.h / ROW_HEIGHT, 0, count);
    *rows_back = hidden - *rows_back; /* the scroll bar counts from the top */
    const int fit = ui_scroll(gui, &area, count, rows_back);
    const int first = *rows_back;
    *rows_back = hidden - first;

    uint32_t colour = COLOUR_TEXT;
    const char *at = text;
    for (int row = 0; row < first + fit && at < end; row++) {
        const char *start = at;
        colour = start == text || start[-1] == '\n' ? colour_of(start) : colour;
        const int length = next_row(&at, end, columns);
        if (row >= first) {
            canvas_text(&gui->canvas, area.x + PADDING, area.y + (row - first) * ROW_HEIGHT + 1,
                        start, length, colour);
        }
    }
}

void ui_placeholder(ui *gui, rect area, const char *text) {
    area = rect_inset(area, 2 * PADDING, PADDING + GAP);
    ui_paragraph(gui, &area, COLOUR_DIM, text);
}

void field_set(text_field *field, const char *text) {
    snprintf(field->text, sizeof field->text, "%s", text);
    field->cursor = (int)strlen(field->text);
}

static void edit_field(text_field *field, const ui_input *input) {
    for (const char *typed = input->typed; *typed && strlen(field->text) + 1 < FIELD_MAX; typed++) {
        char *at = field->text + field->cursor++;
        memmove(at + 1, at, strlen(at) + 1);
        *at = *typed;
    }
    const int length = (int)strlen(field->text);
    const bool rubs_out = input->key == KEY_BACKSPACE && field->cursor > 0;
    field->cursor += (input->key == KEY_RIGHT) - (input->key == KEY_LEFT || rubs_out);
    field->cursor = input->key == KEY_HOME  ? 0
                    : input->key == KEY_END ? length
                                            : clamp(field->cursor, 0, length);
    if (rubs_out || (input->key == KEY_DELETE && field->cursor < length)) {
        char *at = field->text + field->cursor;
        memmove(at, at + 1, strlen(at));
    }
}

bool ui_field(ui *gui, rect area, text_field *field, const char *placeholder) {
    const rect box = centred_vertically(area, BUTTON_HEIGHT);
    if (ui_clicked(gui, box)) {
        gui->focus = field;
    }
    const bool has_focus = gui->focus == field;
    if (has_focus) {
        edit_field(field, &gui->input);
    }
    canvas_rounded(&gui->canvas, box, has_focus ? COLOUR_BLUE : COLOUR_BUTTON);
    canvas_rounded(&gui->canvas, rect_inset(box, 1, 1), COLOUR_WELL);
    const rect inside = rect_inset(box, PADDING - 2, 3);
    const int hidden = clamp(field->cursor + 1 - inside.w / GLYPH_WIDTH, 0, field->cursor);
    draw_text(gui, inside, field->text[0] ? COLOUR_BRIGHT : COLOUR_FAINT,
              field->text[0] ? field->text + hidden : placeholder);
    if (has_focus) {
        const int x = inside.x + (field->cursor - hidden) * GLYPH_WIDTH - 1;
        canvas_fill(&gui->canvas, (rect){x, inside.y, 1, inside.h}, COLOUR_BRIGHT);
    }
    return has_focus && gui->input.key == KEY_ENTER;
}
