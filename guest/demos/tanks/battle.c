// The rules of tanks. Nothing here draws: objects are only set on the stage.
#include "battle.h"

#include "assets.h"
#include "field.h"

enum { TANKS = 5, SHELL_SPEED = 3, RELOAD_TICKS = 50, REPAIR_TICKS = 90, BLAST_FRAME_TICKS = 4 };
enum { BLAST_TICKS = ART_BLAST_COUNT * BLAST_FRAME_TICKS, TREADS = 2, HIT_REACH = 7 };

typedef struct {
    point_t at;
    heading_t heading;
} course_t;

typedef struct {
    int side;
    point_t home; // a square
    bool alive, moving, shooting;
    course_t course, shell;
    int wait; // until it can fire again, or is back
    point_t blast;
    int blast_ticks;
} tank_t;

static const point_t steps[HEADINGS] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
static const note_t gun_notes[] = {{600, 150, 5, false}};
static const note_t blast_notes[] = {{50, 350, 16, true}};
static const sound_t gun_sound = {gun_notes, COUNT_OF(gun_notes), 0};
static const sound_t blast_sound = {blast_notes, COUNT_OF(blast_notes), 1};

static tank_t tanks[TANKS] = {
    {.side = BLUE, .home = {3, 9}}, {.side = BLUE, .home = {1, 2}}, {.side = RED, .home = {15, 1}},
    {.side = RED, .home = {18, 8}}, {.side = RED, .home = {12, 5}},
};
int scores[SIDES];

static point_t ahead(point_t from, heading_t heading, int distance) {
    return (point_t){from.x + steps[heading].x * distance, from.y + steps[heading].y * distance};
}

static bool within(point_t a, point_t b, int reach) {
    return int_abs(a.x - b.x) <= reach && int_abs(a.y - b.y) <= reach;
}

// Another tank stands on that square, or is on its way there.
static bool taken(point_t square, const tank_t *self) {
    for (const tank_t *other = tanks; other < tanks + TANKS; other++) {
        const point_t at = other->course.at;
        if (other != self && other->alive &&
            (within(at, square, SQUARE - 1) ||
             (other->moving && within(ahead(at, other->course.heading, 1), square, SQUARE - 1)))) {
            return true;
        }
    }
    return false;
}

static bool can_enter(const tank_t *tank, heading_t heading) {
    const point_t next = ahead(tank->course.at, heading, SQUARE);
    const unsigned terrain = field_at(next.x, next.y);
    return ((terrain & ROAD) || !(terrain & (WATER | BUSH | WALL))) && !taken(next, tank);
}

static bool sees_enemy(const tank_t *tank) {
    const point_t step = steps[tank->course.heading];
    for (const tank_t *other = tanks; other < tanks + TANKS; other++) {
        const int x = other->course.at.x - tank->course.at.x;
        const int y = other->course.at.y - tank->course.at.y;
        if (other->alive && other->side != tank->side && x * step.x + y * step.y > 0 &&
            int_abs(x * step.y + y * step.x) < SQUARE) {
            return true;
        }
    }
    return false;
}

// It likes roads, and dislikes turning back.
static orders_t think(const tank_t *tank) {
    orders_t orders = {STOP, sees_enemy(tank)};
    int best = -1;
    for (heading_t heading = NORTH; heading < HEADINGS; heading++) {
        const point_t next = ahead(tank->course.at, heading, SQUARE);
        const bool back = heading == (tank->course.heading + HEADINGS / 2) % HEADINGS;
        const int liking =
            back ? 0 : 1 + random_below(8) + (field_at(next.x, next.y) & ROAD ? 6 : 0);
        if (liking > best && can_enter(tank, heading)) {
            best = liking;
            orders.heading = heading;
        }
    }
    return orders;
}

static void drive(tank_t *tank, const orders_t *player) {
    course_t *course = &tank->course;
    const bool centered =
        course->at.x % SQUARE == SQUARE / 2 && course->at.y % SQUARE == SQUARE / 2;
    const orders_t orders = player ? *player : centered ? think(tank) : (orders_t){STOP, false};
    if (orders.fire && tank->wait == 0 && !tank->shooting) {
        tank->shell = (course_t){ahead(course->at, course->heading, SQUARE / 2), course->heading};
        tank->shooting = true;
        tank->wait = RELOAD_TICKS;
        sound_play(&gun_sound);
    }
    if (centered) {
        course->heading = orders.heading == STOP ? course->heading : orders.heading;
        tank->moving = orders.heading != STOP && can_enter(tank, orders.heading);
    }
    course->at = ahead(course->at, course->heading, tank->moving);
}

static void come_back(tank_t *tank) {
    const point_t at = {tank->home.x * SQUARE + SQUARE / 2, tank->home.y * SQUARE + SQUARE / 2};
    if (tank->wait == 0 && !taken(at, tank)) {
        tank->course = (course_t){at, tank->side == BLUE ? EAST : WEST};
        tank->alive = true;
        tank->moving = false;
    }
}

static void burst(tank_t *owner, point_t at) {
    owner->shooting = false;
    owner->blast = at;
    owner->blast_ticks = BLAST_TICKS;
    sound_play(&blast_sound);
}

static void fly_shell(tank_t *owner) {
    const point_t at = ahead(owner->shell.at, owner->shell.heading, SHELL_SPEED);
    const unsigned terrain = field_at(at.x, at.y);
    owner->shell.at = at;
    owner->shooting = !(terrain & BUSH);
    if (terrain & WALL) {
        field_break_wall(at.x, at.y);
        burst(owner, at);
        log_line("wall down");
    }
    for (tank_t *other = tanks; owner->shooting && other < tanks + TANKS; other++) {
        if (other->alive && other->side != owner->side && within(at, other->course.at, HIT_REACH)) {
            other->alive = false;
            other->wait = REPAIR_TICKS;
            scores[owner->side]++;
            burst(owner, other->course.at);
        }
    }
}

void battle_tick(const orders_t *player) {
    for (tank_t *tank = tanks; tank < tanks + TANKS; tank++) {
        tank->wait = int_max(tank->wait - 1, 0);
        tank->blast_ticks = int_max(tank->blast_ticks - 1, 0);
        if (tank->alive) {
            drive(tank, tank == tanks ? player : NULL);
        } else {
            come_back(tank);
        }
        if (tank->shooting) {
            fly_shell(tank);
        }
    }
    sound_tick();
}

static placed_t place(const sheet_t *sheet, int frame, point_t at) {
    return (placed_t){&sheet->frames[frame], at.x, at.y, SPRITE_KEYED};
}

void battle_show(void) {
    placed_t shells[SIDES][TANKS];
    placed_t blasts[TANKS];
    int shell_counts[SIDES] = {0};
    int blast_count = 0;
    for (int i = 0; i < TANKS; i++) {
        const tank_t *tank = &tanks[i];
        const point_t at = tank->course.at;
        const placed_t body = place(tank->side == BLUE ? &art_blue : &art_red,
                                    tank->course.heading * TREADS + (at.x + at.y) / 2 % TREADS, at);
        ASSERT(stage_set_group(&stage, ID_TANKS + i, DEPTH_TANK, &body, tank->alive));
        if (tank->shooting) {
            shells[tank->side][shell_counts[tank->side]++] = place(&art_shell, 0, tank->shell.at);
        }
        if (tank->blast_ticks > 0) {
            const int frame = (BLAST_TICKS - tank->blast_ticks) / BLAST_FRAME_TICKS;
            blasts[blast_count++] = place(&art_blast, frame, tank->blast);
        }
    }
    for (int side = 0; side < SIDES; side++) {
        ASSERT(stage_set_group(&stage, ID_SHELLS + side, DEPTH_SHELL, shells[side],
                               shell_counts[side]));
    }
    ASSERT(stage_set_group(&stage, ID_BLASTS, DEPTH_BLAST, blasts, blast_count));
}
