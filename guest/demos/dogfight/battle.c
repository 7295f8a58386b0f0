// The rules of dogfight. Each kind of object is a model with an action; speeds are a tick's worth.
#include "battle.h"

#include "assets.h"

enum { ENEMY = 1, THEIR_SHOT = 2 };
enum { DEPTH_AIRSHIP, DEPTH_RAIDER, DEPTH_SHOT, DEPTH_PLANE, DEPTH_BLAST };
enum { STRENGTH, WORTH, PHASE }; // an enemy's data
enum { LEVEL = 0, CLIMBING = 1, DIVING = 7, ROLL_FRAME_TICKS = 3 };
enum { ROLL_TICKS = ART_PLANE_COUNT * ROLL_FRAME_TICKS, RELOAD_TICKS = 6, SHIELD_TICKS = 50 };
enum { EDGE = 16, LOWEST = SKY_HEIGHT - 22, OFF_SCREEN = 40, HOME_X = 60, HOME_Y = 70 };
enum { WAVE_TICKS = 96, WAVE_SIZE = 4, RAIDER_GAP_TICKS = 13, AIRSHIP_WAVES = 4 };
enum { RETURN_TICKS = 40, SHAKE_TICKS = 10, HIT_PERCENT = 80, OWN_HIT_PERCENT = 55 };

static const anim_list_t rock = {NULL, ART_RAIDER_COUNT, 2, ANIM_PING_PONG};
static const anim_list_t churn = {NULL, ART_AIRSHIP_COUNT, 2, ANIM_LOOP};
static const anim_list_t burst = {NULL, ART_BLAST_COUNT, 2, ANIM_ONCE};

static const note_t gun_notes[] = {{1400, 500, 2, false}};
static const note_t roll_notes[] = {{200, 700, 12, false}, {700, 200, 12, false}};
static const note_t blast_notes[] = {{90, 500, 5, true}, {40, 160, 6, true}};
static const note_t fall_notes[] = {{60, 700, 8, true}, {900, 80, 24, false}};
static const sound_t gun_sound = {gun_notes, COUNT_OF(gun_notes), 0};
static const sound_t roll_sound = {roll_notes, COUNT_OF(roll_notes), 1};
static const sound_t blast_sound = {blast_notes, COUNT_OF(blast_notes), 2};
static const sound_t fall_sound = {fall_notes, COUNT_OF(fall_notes), 3};

static object_t objects[MAX_OBJECTS];
battle_t battle = {.pool = {objects, MAX_OBJECTS, false}};

static controls_t stick;
static object_t *plane; // NULL while it is down
static int time, down_ticks, roll_ticks, reload_ticks, wave_y;

// When the pool is full, the newcomer is simply left out.
static object_t *spawn(object_t model, fixed_t x, fixed_t y) {
    model.x = x;
    model.y = y;
    return pool_spawn(&battle.pool, &model);
}

static void leave_when_gone(object_t *self) {
    static const rect_t sky = {-OFF_SCREEN, -OFF_SCREEN, SCREEN_WIDTH + 2 * OFF_SCREEN + 1,
                               SKY_HEIGHT + 2 * OFF_SCREEN};
    if (!rect_contains(&sky, fixed_to_int(self->x), fixed_to_int(self->y))) {
        pool_remove(&battle.pool, self);
    }
}

static void burn(object_t *self) {
    if (anim_finished(&self->anim)) {
        pool_remove(&battle.pool, self);
    }
}

static void explode(object_t *victim, const sound_t *sound) {
    static const object_t blast = {.action = burn,
                                   .sheet = &art_blast,
                                   .anim = {&burst, 0},
                                   .depth = DEPTH_BLAST,
                                   .dx = FIXED(-1)};
    // A long hull goes up in several places.
    const int reach = victim->sheet == &art_airship ? 1 : 0;
    for (int i = -reach; i <= reach; i++) {
        spawn(blast, victim->x + FIXED(22) * i, victim->y);
    }
    sound_play(sound);
    pool_remove(&battle.pool, victim);
}

static void strike(object_t *self) {
    object_t *enemy = pool_hit(&battle.pool, self, ENEMY, HIT_PERCENT);
    if (enemy && --enemy->data[STRENGTH] == 0) {
        battle.score += enemy->data[WORTH];
        log_line("score %d", battle.score);
        explode(enemy, &blast_sound);
    }
    if (enemy || self->x > FIXED(SCREEN_WIDTH)) {
        pool_remove(&battle.pool, self);
    }
}

static void shoot_at_plane(const object_t *self) {
    enum { SPEED = 3, NEAREST = 50 };
    const int ahead = plane ? fixed_to_int(self->x - plane->x) : 0;
    if (ahead > NEAREST && self->x < FIXED(SCREEN_WIDTH)) {
        const fixed_t slope = int_clamp((plane->y - self->y) / ahead, -FIXED_ONE, FIXED_ONE);
        spawn((object_t){.action = leave_when_gone,
                         .sheet = &art_shot,
                         .frame = 1,
                         .depth = DEPTH_SHOT,
                         .dx = FIXED(-SPEED),
                         .dy = slope * SPEED,
                         .kind = THEIR_SHOT},
              self->x - FIXED(EDGE), self->y);
    }
}

static void raid(object_t *self) {
    self->dy = fixed_cos(self->age * 14 + self->data[PHASE]) * 3 / 2;
    if (random_below(int_max(90 - time / WAVE_TICKS * 2, 25)) == 0) {
        shoot_at_plane(self);
    }
    leave_when_gone(self);
}

static void cruise(object_t *self) {
    self->dy = fixed_cos(self->age * 8) / 3;
    if (self->age % 32 == 0) {
        shoot_at_plane(self);
    }
    leave_when_gone(self);
}

static void send_waves(void) {
    static const object_t raider = {.action = raid,
                                    .sheet = &art_raider,
                                    .anim = {&rock, 0},
                                    .depth = DEPTH_RAIDER,
                                    .dx = FIXED(-3),
                                    .kind = ENEMY,
                                    .data = {[STRENGTH] = 1, [WORTH] = 100}};
    static const object_t airship = {.action = cruise,
                                     .sheet = &art_airship,
                                     .anim = {&churn, 0},
                                     .depth = DEPTH_AIRSHIP,
                                     .dx = FIXED(-1),
                                     .kind = ENEMY,
                                     .data = {[STRENGTH] = 12, [WORTH] = 1000}};
    const int moment = time % WAVE_TICKS;
    const fixed_t right = FIXED(SCREEN_WIDTH + OFF_SCREEN);
    if (moment == 0) {
        wave_y = random_between(2 * EDGE, LOWEST - EDGE);
    }
    if (moment % RAIDER_GAP_TICKS == 0 && moment / RAIDER_GAP_TICKS < WAVE_SIZE) {
        object_t model = raider;
        model.data[PHASE] = moment / RAIDER_GAP_TICKS * ANGLE_TURN / WAVE_SIZE;
        spawn(model, right, FIXED(wave_y));
    }
    if (time % (WAVE_TICKS * AIRSHIP_WAVES) == WAVE_TICKS / 2) {
        spawn(airship, right, FIXED(random_between(2 * EDGE, HOME_Y + EDGE)));
    }
}

static void crash(void) {
    explode(plane, &fall_sound);
    plane = NULL;
    down_ticks = RETURN_TICKS;
    battle.shake = SHAKE_TICKS;
    log_line("lives %d", --battle.lives);
}

// Nothing hits the plane while it rolls, or while it blinks after coming back.
static void fly(object_t *self) {
    static const object_t shot = {
        .action = strike, .sheet = &art_shot, .depth = DEPTH_SHOT, .dx = FIXED(9)};
    self->x = int_clamp(self->x + FIXED(3) * stick.right, FIXED(EDGE), FIXED(SCREEN_WIDTH - EDGE));
    self->y = int_clamp(self->y + FIXED(3) * stick.down, FIXED(EDGE), FIXED(LOWEST));
    if (roll_ticks > 0) {
        roll_ticks--;
    } else if (stick.roll) {
        roll_ticks = ROLL_TICKS - 1;
        sound_play(&roll_sound);
    }
    const int bank = stick.down < 0 ? CLIMBING : stick.down > 0 ? DIVING : LEVEL;
    self->frame = roll_ticks > 0 ? (ROLL_TICKS - roll_ticks) / ROLL_FRAME_TICKS : bank;
    if (reload_ticks > 0) {
        reload_ticks--;
    } else if (stick.fire) {
        reload_ticks = RELOAD_TICKS;
        spawn(shot, self->x + FIXED(EDGE), self->y);
        sound_play(&gun_sound);
    }
    const bool shielded = self->age < SHIELD_TICKS && battle.lives < MAX_LIVES;
    self->sheet = shielded && self->age % 4 == 0 ? NULL : &art_plane;
    if (!shielded && roll_ticks == 0 &&
        pool_hit(&battle.pool, self, ENEMY | THEIR_SHOT, OWN_HIT_PERCENT)) {
        crash();
    }
}

void battle_start(void) {
    pool_clear(&battle.pool);
    random_seed(1);
    plane = NULL;
    time = down_ticks = battle.score = battle.shake = 0;
    battle.lives = MAX_LIVES;
}

void battle_tick(controls_t controls) {
    stick = controls;
    battle.shake = int_max(battle.shake - 1, 0);
    down_ticks = int_max(down_ticks - 1, 0);
    if (!plane && down_ticks == 0 && battle.lives > 0) {
        roll_ticks = reload_ticks = 0;
        plane = spawn((object_t){.action = fly, .sheet = &art_plane, .depth = DEPTH_PLANE},
                      FIXED(HOME_X), FIXED(HOME_Y));
    }
    send_waves();
    pool_update(&battle.pool);
    sound_tick();
    time++;
}

controls_t battle_autopilot(void) {
    enum { RANGE = 200, DANGER_X = 44, DANGER_Y = 22, ON_TARGET = 9 };
    controls_t controls = {0};
    int nearest = RANGE;
    for (const object_t *other = NULL;
         plane && (other = pool_next(&battle.pool, other, ENEMY | THEIR_SHOT));) {
        const int ahead = fixed_to_int(other->x - plane->x);
        const int below = fixed_to_int(other->y - plane->y);
        controls.roll |= ahead > 0 && ahead < DANGER_X && int_abs(below) < DANGER_Y;
        if (other->kind == ENEMY && ahead > 0 && ahead < nearest) {
            nearest = ahead;
            controls.down = int_clamp(below / ON_TARGET, -1, 1);
            controls.fire = int_abs(below) < 3 * ON_TARGET;
        }
    }
    return controls;
}
