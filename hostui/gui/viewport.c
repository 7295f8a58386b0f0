/* The widget that shows a picture, with zoom and pan. */
#include "gui/widgets.h"

#include <stdlib.h>

enum { DRAG_THRESHOLD = 4 };

static const int MAGNIFICATIONS[] = {1, 2, 3, 4, 6, 8, 12, 16};

/* Keeps the point that is (x, y) from the centre of the area where it is. */
static void zoom_by(viewport *view, int steps, int x, int y) {
    const int before = MAGNIFICATIONS[view->zoom];
    view->zoom = clamp(view->zoom + steps, 0, COUNT_OF(MAGNIFICATIONS) - 1);
    view->pan_x = x + (view->pan_x - x) * MAGNIFICATIONS[view->zoom] / before;
    view->pan_y = y + (view->pan_y - y) * MAGNIFICATIONS[view->zoom] / before;
}

static void follow_mouse(ui *gui, rect area, viewport *view) {
    if (ui_hovers(gui, area)) {
        zoom_by(view, gui->input.wheel, gui->mouse_x - area.x - area.w / 2,
                gui->mouse_y - area.y - area.h / 2);
    }
    view->clicked = false;
    if (!ui_dragged(gui, area, view)) {
        return;
    }
    if (gui->input.pressed) {
        view->drag_x = view->pan_x;
        view->drag_y = view->pan_y;
        view->has_moved = false;
    }
    const int x = gui->mouse_x - gui->press_x;
    const int y = gui->mouse_y - gui->press_y;
    view->has_moved |= abs(x) + abs(y) > DRAG_THRESHOLD;
    if (view->has_moved && !view->is_pinned) {
        view->pan_x = view->drag_x + x;
        view->pan_y = view->drag_y + y;
    }
    view->clicked = gui->input.released && !view->has_moved;
}

void ui_viewport(ui *gui, rect area, viewport *view, const image *picture, int across, int down) {
    follow_mouse(gui, area, view);
    const rect fitted = rect_fit(rect_inset(area, 4, 4), across, down);
    const int w = fitted.w * MAGNIFICATIONS[view->zoom];
    const int h = fitted.h * MAGNIFICATIONS[view->zoom];
    const int slack_x = w > area.w ? (w - area.w) / 2 + PADDING : 0;
    const int slack_y = h > area.h ? (h - area.h) / 2 + PADDING : 0;
    view->pan_x = clamp(view->pan_x, -slack_x, slack_x);
    view->pan_y = clamp(view->pan_y, -slack_y, slack_y);
    view->shown = (rect){area.x + (area.w - w) / 2 + view->pan_x,
                         area.y + (area.h - h) / 2 + view->pan_y, w, h};
    view->width = picture->width;
    view->height = picture->height;

    canvas_fill_around(&gui->canvas, area, view->shown, COLOUR_WELL);
    canvas_outline(&gui->canvas, rect_inset(view->shown, -1, -1), COLOUR_BUTTON);
    canvas_image(&gui->canvas, view->shown, picture);

    view->hovered = (!gui->grabbed || gui->grabbed == view) &&
                    rect_holds(rect_overlap(view->shown, area), gui->mouse_x, gui->mouse_y);
    view->clicked &= view->hovered;
    if (view->hovered) {
        view->x = (2 * (gui->mouse_x - view->shown.x) + 1) * picture->width / (2 * w);
        view->y = (2 * (gui->mouse_y - view->shown.y) + 1) * picture->height / (2 * h);
    }
}

void ui_zoom_buttons(ui *gui, rect *strip, viewport *view) {
    zoom_by(view, -ui_button(gui, strip, "-", false, "Zoom out, or turn the wheel"), 0, 0);
    ui_text(gui, strip, COLOUR_DIM, "%dx", MAGNIFICATIONS[view->zoom]);
    cut_left(strip, 4);
    zoom_by(view, ui_button(gui, strip, "+", false, "Zoom in, or turn the wheel; drag to move"), 0,
            0);
    cut_left(strip, PADDING);
}

rect viewport_place(const viewport *view, rect pixels) {
    const rect shown = view->shown;
    const int left = pixels.x * shown.w / view->width;
    const int top = pixels.y * shown.h / view->height;
    return (rect){shown.x + left, shown.y + top,
                  clamp((pixels.x + pixels.w) * shown.w / view->width - left, 1, shown.w),
                  clamp((pixels.y + pixels.h) * shown.h / view->height - top, 1, shown.h)};
}
