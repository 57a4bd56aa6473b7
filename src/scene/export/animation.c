#include "scene/export/animation.h"

#include "scene/export/svg.h"

/* Frames are evenly spaced, and what lies between them is left to the viewer. */
enum { MOST_FRAMES = 500 };
/* Seconds: the least between frames, and for how long the end is held. */
#define SHORTEST_FRAME 0.1
#define PAUSE 1.0

typedef struct film {
    size_t ticks_per_frame;
    size_t frame_count;
    size_t last_tick;
    double dt;
} film;

static film film_of(const simulation *run) {
    double ticks = (double)(run->ticks - 1) + NG_MIN(ceil(PAUSE / run->dt), (double)run->ticks);
    double per_frame = NG_MAX(ceil(ticks / (MOST_FRAMES - 1)), NG_MIN(round(SHORTEST_FRAME / run->dt), ticks));
    return (film){(size_t)per_frame, 1 + (size_t)ceil(ticks / per_frame), run->ticks - 1, run->dt};
}

static size_t tick_of_frame(const film *self, size_t frame) {
    return NG_MIN(frame * self->ticks_per_frame, self->last_tick);
}

/* Opens the element as far as its list of values. */
static void open_animation(text *out, const film *self, const char *element) {
    ng_text_format(out, "<%s repeatCount=\"indefinite\" dur=\"", element);
    ng_text_add_rounded(out, (double)((self->frame_count - 1) * self->ticks_per_frame) * self->dt, 9);
    text_add(out, "s\" values=\"");
}

#define SHIFT "animateTransform attributeName=\"transform\" type=\"translate\""
#define TURN "animateTransform attributeName=\"transform\" type=\"rotate\""
#define SHOW "animate attributeName=\"opacity\" calcMode=\"discrete\""

static void add_place(text *out, const char *before, picture_point at) {
    text_add(out, before);
    ng_text_add_rounded(out, at.x, 2);
    text_add_char(out, ',');
    ng_text_add_rounded(out, at.y, 2);
}

void ng_animation_add_walker(exporter *to, const simulation *run, const walk *each, const char *name) {
    text *out = &to->out;
    film reel = film_of(run);
    ng_agent body = {.radius = to->cells.node_radius};
    ng_scene_get_agent(to->scene, to->scene->paths.items[each->path].ends.agent, &body, sizeof body, NULL);
    double radius = body.radius / to->cells.cell_size;
    size_t last = each->track.count - 1;
    add_number(out, "<circle stroke=\"#fff\" r=\"", to->scene->is_crowd ? radius : NG_MAX(radius, pen(to) * 0.5));
    add_number(out, "\" stroke-width=\"", radius / 8);
    add_place(out, "\" transform=\"translate(", in_picture(to, each->track.items[last]));
    ng_text_format(out, ")\" fill=\"#%06x\"><title>", path_colour(each->path));
    ng_text_add_xml_string(out, name);
    text_add(out, "</title>");
    open_animation(out, &reel, SHIFT);
    for (size_t n = 0; n < reel.frame_count; n++)
        add_place(out, n ? ";" : "", in_picture(to, each->track.items[NG_MIN(tick_of_frame(&reel, n), last)]));
    text_add(out, "\"/></circle>\n");
}

typedef struct pose {
    bool is_present;
    picture_point place;
    double degrees; /* By which it has turned in the picture, counting whole turns. */
} pose;

/* The obstacles that events are about. */
typedef struct cast_of_film {
    film reel;
    NG_ARRAY(uint32_t) numbers; /* In rising order. */
    pose *poses;                /* For each, one a frame. */
} cast_of_film;

static bool list_subjects(cast_of_film *self, const ng_scene *scene) {
    uint8_t *is_subject = ng_allocate_zeroed(&scene->allocator, scene_obstacle_total(scene) + 1, 1);
    bool has_memory = is_subject != NULL;
    for (size_t n = 0; has_memory && n < scene->events.count; n++) {
        if (!is_about_link(&scene->events.items[n])) is_subject[scene->events.items[n].subject] = 1;
    }
    for (uint32_t n = 0; has_memory && n < scene_obstacle_total(scene); n++)
        has_memory = !is_subject[n] || NG_APPEND(&scene->allocator, self->numbers, n);
    ng_release(&scene->allocator, is_subject);
    return has_memory;
}

/* From above, a tilt is not seen. */
static double turn_since(const exporter *to, ng_quat first, ng_quat now) {
    ng_quat undone = {-first.x, -first.y, -first.z, first.w};
    ng_vec3 east = ng_quat_rotate(ng_quat_multiply(now, undone), (ng_vec3){1, 0, 0});
    return atan2(to->view == NG_VIEW_Z_UP ? -east.z : east.z, east.x) * (180 / NG_PI);
}

static ng_status record_poses(cast_of_film *self, exporter *to) {
    for (size_t frame = 0; frame < self->reel.frame_count; frame++) {
        NG_TRY(ng_stage_set_time(to->stage, (double)tick_of_frame(&self->reel, frame) * self->reel.dt, to->error));
        for (size_t n = 0; n < self->numbers.count; n++) {
            const ng_obstacle *first = &scene_obstacle_at(to->scene, self->numbers.items[n])->shape;
            pose *own = &self->poses[n * self->reel.frame_count + frame];
            *own = frame > 0 ? own[-1] : (pose){.place = in_picture(to, first->position)};
            ng_obstacle now;
            ng_obstacle_id id = ng_stage_obstacle_id(to->stage, self->numbers.items[n]);
            own->is_present = ng_world_get_obstacle(to->world, id, &now, sizeof now, NULL) == NG_OK;
            if (!own->is_present) continue;
            own->place = in_picture(to, now.position);
            own->degrees += remainder(turn_since(to, first->rotation, now.rotation) - own->degrees, 360);
        }
    }
    return NG_OK;
}

static uint32_t colour_of_subject(const ng_obstacle *shape) {
    if (!(shape->flags & NG_OBSTACLE_COST_AREA)) return MOVING_COLOUR;
    return shape->cost < 1 ? CHEAP_COLOUR : DEAR_COLOUR;
}

static ng_status add_subject(const cast_of_film *self, exporter *to, size_t number) {
    text *out = &to->out;
    const scene_obstacle *subject = scene_obstacle_at(to->scene, self->numbers.items[number]);
    size_t count = self->reel.frame_count;
    const pose *poses = &self->poses[number * count];
    uint32_t colour = colour_of_subject(&subject->shape);
    ng_text_format(out, "<g fill=\"#%06x\" stroke=\"#%06x\" stroke-width=\"0\" opacity=\"%d", colour, colour,
                   poses[count - 1].is_present);
    add_place(out, "\" transform=\"translate(", poses[count - 1].place);
    text_add(out, ")\"><title>");
    ng_text_add_xml_string(out, scene_string(to->scene, subject->name));
    text_add(out, "</title>");
    open_animation(out, &self->reel, SHOW);
    /* Values that do not blend each get an equal share of the time, so the last frame has none. */
    for (size_t n = 0; n + 1 < count; n++) ng_text_format(out, n ? ";%d" : "%d", poses[n].is_present);
    text_add(out, "\"/>");
    open_animation(out, &self->reel, SHIFT);
    for (size_t n = 0; n < count; n++) add_place(out, n ? ";" : "", poses[n].place);
    add_number(out, "\"/>\n<g transform=\"rotate(", poses[count - 1].degrees);
    text_add(out, ")\">");
    open_animation(out, &self->reel, TURN);
    for (size_t n = 0; n < count; n++) add_number(out, n ? ";" : "", poses[n].degrees);
    picture_point pivot = in_picture(to, subject->shape.position);
    add_place(out, "\"/>\n<g transform=\"translate(", (picture_point){-pivot.x, -pivot.y});
    text_add(out, ")\">");
    NG_TRY(ng_svg_add_outline(to, &subject->shape));
    text_add(out, "</g></g></g>\n");
    return NG_OK;
}

static ng_status draw_backdrop(const exporter *to, ng_stage *stage, double time) {
    exporter backdrop;
    NG_TRY(ng_stage_set_time(stage, time, to->error));
    ng_status status =
        ng_exporter_begin(&backdrop, stage, &to->options, NG_WALK_FORMATS, "a simulation", to->output, to->error);
    return ng_exporter_end(&backdrop, status == NG_OK ? ng_svg_begin(&backdrop) : status);
}

/* The cells that a door blocks must not stay behind when it moves, so they are mapped without it. */
static ng_status add_backdrop(const cast_of_film *self, const exporter *to) {
    ng_scene *bare;
    ng_stage *stage = NULL;
    NG_TRY(ng_scene_clone(to->scene, &bare, to->error));
    ng_status status = NG_OK;
    for (size_t n = self->numbers.count; status == NG_OK && n-- > 0;)
        status = ng_scene_remove_obstacle(bare, self->numbers.items[n], to->error);
    if (status == NG_OK) status = ng_stage_create(bare, &stage, to->error);
    if (status == NG_OK) status = draw_backdrop(to, stage, (double)self->reel.last_tick * self->reel.dt);
    ng_stage_destroy(stage);
    ng_scene_destroy(bare);
    return status;
}

static ng_status add_cast(cast_of_film *self, exporter *to) {
    if (!list_subjects(self, to->scene)) return NG_OUT_OF_MEMORY(to->error);
    if (self->numbers.count == 0) return ng_svg_begin(to);
    self->poses = ng_allocate(&to->scene->allocator, self->numbers.count, self->reel.frame_count * sizeof *self->poses);
    if (!self->poses) return NG_OUT_OF_MEMORY(to->error);
    NG_TRY(add_backdrop(self, to));
    NG_TRY(record_poses(self, to));
    for (size_t n = 0; n < self->numbers.count; n++) NG_TRY(add_subject(self, to, n));
    return NG_OK;
}

ng_status ng_animation_begin(exporter *to, const simulation *run) {
    cast_of_film self = {.reel = film_of(run)};
    ng_status status = add_cast(&self, to);
    ng_release(&to->scene->allocator, self.numbers.items);
    ng_release(&to->scene->allocator, self.poses);
    return status;
}
