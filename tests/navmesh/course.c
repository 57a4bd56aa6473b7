#include "course.h"

#include "../ground/sites.h"

static void forget(course *self) {
    if (self->floors.items && self->has_ground) judge_free(&self->referee);
    free(self->outlines);
    free(self->floors.items);
    free(self->first_floors);
}

static bool is_solid(const piece *each) {
    return each->id && !(each->obstacle.flags & NG_OBSTACLE_COST_AREA);
}

void look_again(course *self) {
    const level *site = &self->level;
    forget(self);
    self->floors = floors_of(site);
    int cells = site->f.cells.width * site->f.cells.depth;
    self->first_floors = calloc((size_t)cells + 1, sizeof *self->first_floors);
    for (int n = 0; n < self->floors.count; n++)
        self->first_floors[self->floors.items[n].cell.k * site->f.cells.width + self->floors.items[n].cell.i + 1]++;
    for (int n = 0; n < cells; n++) self->first_floors[n + 1] += self->first_floors[n];
    self->outlines = calloc(MOST_PIECES, sizeof *self->outlines);
    double y = site->f.desc.origin.y;
    for (int n = 0; !self->has_ground && n < site->piece_count; n++) {
        if (is_solid(&site->pieces[n]))
            self->outlines[n] = plain_outline_of(&site->pieces[n].obstacle, y + site->body.step, y + site->body.height);
    }
    if (!self->has_ground) return;
    level *solids = malloc(sizeof *solids);
    *solids = *site;
    for (int n = 0; n < site->piece_count; n++) solids->pieces[n].id *= is_solid(&site->pieces[n]);
    self->referee = judge_of(solids);
    self->referee.may_graze = true;
    free(solids);
}

/* In the level's own frame. */
static ng_obstacle random_flat_shape(course *self, double scale) {
    ng_obstacle shape = random_shape(&self->random, &self->level.f, scale);
    ng_vec3 middle = self->level.middle;
    shape.position = (ng_vec3){shape.position.x - middle.x, shape.position.y - middle.y, shape.position.z - middle.z};
    return shape;
}

ng_obstacle random_area(course *self) {
    static const double costs[] = {0.4, 1, 1.5, 3, 8};
    rng *random = &self->random;
    double side = self->has_ground ? SITE_SIDE : self->level.f.desc.size_z;
    ng_obstacle shape = box_at(0, 0, 0, 1, self->has_ground ? 1.5 : side, 1);
    shape.position.x = side * random_between(random, -0.45, 0.45);
    shape.position.z = side * random_between(random, -0.45, 0.45);
    shape.size.x = side * random_between(random, 0.04, 0.2);
    shape.size.z = side * random_between(random, 0.1, 0.7);
    if (!self->has_ground && random_below(random, 3) == 0)
        shape = sphere_at(shape.position.x, 0, shape.position.z, shape.size.x);
    shape.layer = FIRST_AREA_LAYER + (uint32_t)random_below(random, AREA_LAYERS);
    shape = turned(shape, random_between(random, 0, 180));
    return as_cost_area(shape, costs[random_below(random, COUNT(costs))]);
}

static void add_something(course *self) {
    if (self->has_areas && random_below(&self->random, 3) == 0)
        add_shape(&self->level, random_area(self));
    else if (self->has_ground)
        add_random_piece(&self->level, &self->random, random_below(&self->random, 2) ? GROUND_LAYER : PROP_LAYER);
    else
        add_shape(&self->level, random_flat_shape(self, 6));
}

static void build_flat(course *self) {
    rng *random = &self->random;
    int more = self->is_across_tiles ? 200 : 0;
    int width = more + 90 + random_below(random, 200);
    self->level = open_level(random_desc(random, width, more + 70 + random_below(random, 90)));
    double cell = self->level.f.cells.cell_size;
    for (int n = 10 + random_below(random, 50); n > 0; n--)
        add_shape(&self->level, random_flat_shape(self, n % 3 ? 4 : 8));
    self->level.body = body_of(cell * random_between(random, 0.3, 3), 6 * cell, 0.1 * cell, 45);
}

static void build_on_ground(course *self) {
    static const double cell_sizes[] = {0.1, 0.1, 0.15, 0.2};
    rng *random = &self->random;
    double cell_size = cell_sizes[random_below(random, COUNT(cell_sizes))];
    double side = self->is_across_tiles ? (2 * NG_TILE_CELLS - random_below(random, 80)) * cell_size : SITE_SIDE;
    self->level = open_turned_level(random, side, cell_size);
    if (random_below(random, 3) == 0) {
        build_house(&self->level, 3);
        furnish_house(&self->level, random, 3);
    } else {
        build_random_site(&self->level, random);
    }
    self->level.body = body_of(random_between(random, 0.15, 0.4), 1.8, 0.3, 45);
    self->first_loose_piece = 1;
}

static course *open_any_course(int round, bool is_across_tiles) {
    course *self = calloc(1, sizeof *self);
    self->is_across_tiles = is_across_tiles;
    self->random.state = 2500 + (uint64_t)round;
    self->has_ground = round % 2;
    self->has_areas = round / 2 % 4 == 1;
    self->has_costs = round / 2 % 2;
    bool has_links = round % 5 == 4;
    (self->has_ground ? build_on_ground : build_flat)(self);
    ng_agent body = self->level.body;
    for (int n = 0; self->has_areas && n < 6; n++) add_shape(&self->level, random_area(self));
    if (self->has_costs && !self->has_areas && round % 3 == 0 && self->has_ground)
        body.slope_cost = 3;
    else if (self->has_costs && !self->has_areas)
        body.margin = body.radius * random_between(&self->random, 0.5, 2);
    body.drop = has_links && self->has_ground ? 2 : 0;
    use_body(&self->level, body);
    look_again(self);
    for (; has_links && self->link_count < MOST_LINKS; self->link_count++) {
        ng_vec3 from = random_end(self);
        ng_vec3 to = random_end(self);
        self->links[self->link_count] = link_between(from, to, apart(from, to) * (self->link_count % 3) / 2,
                                                     self->link_count % 2 ? NG_LINK_ONE_WAY : 0);
        add_link(&self->level.f, self->links[self->link_count]);
    }
    self->level.f.options.algorithm = NG_ALGORITHM_NAVMESH;
    return self;
}

course *open_course(int round) {
    return open_any_course(round, false);
}

course *open_course_across_tiles(int round) {
    return open_any_course(round, true);
}

void close_course(course *self) {
    forget(self);
    close_level(&self->level);
    free(self);
}

void edit_course(course *self) {
    level *site = &self->level;
    int number = self->first_loose_piece + random_below(&self->random, site->piece_count - self->first_loose_piece);
    int kind = site->pieces[number].id ? random_below(&self->random, 3) : 0;
    if (kind == 0) add_something(self);
    if (kind == 1) remove_piece(site, number);
    if (kind == 2) {
        site->pieces[number].obstacle.position.x += random_between(&self->random, -9, 9) * site->f.cells.cell_size;
        update_piece(site, number);
    }
    look_again(self);
}

ng_vec3 random_end(course *self) {
    const ng_floor *floor;
    do floor = &self->floors.items[random_below(&self->random, self->floors.count)];
    while (!(floor->flags & NG_FLOOR_WALKABLE));
    ng_vec3 middle = floor_point(&self->level, floor);
    ng_vec3 point = middle;
    point.x += random_between(&self->random, -0.49, 0.49) * self->level.f.cells.cell_size;
    point.z += random_between(&self->random, -0.49, 0.49) * self->level.f.cells.cell_size;
    int32_t is_clear;
    OK(ng_grid_line_is_clear(self->level.f.grid, middle, point, &is_clear, NULL));
    return is_clear ? point : middle;
}

double factor_at(const course *self, ng_vec3 point) {
    const ng_world_info *cells = &self->level.f.cells;
    int i = (int)fmin((point.x - cells->origin.x) / cells->cell_size, cells->width - 1);
    int k = (int)fmin((point.z - cells->origin.z) / cells->cell_size, cells->depth - 1);
    for (int n = self->first_floors[k * cells->width + i]; n < self->first_floors[k * cells->width + i + 1]; n++) {
        if (fabs(self->floors.items[n].height - point.y) < self->level.body.height / 2)
            return self->floors.items[n].cost;
    }
    return 0;
}

/* Hard by a wall a cell may have no floor, and the last factor goes on. */
static double cost_of_leg(const course *self, const ng_vec3 *ends, double *factor) {
    int samples = self->has_costs ? 1 + (int)(8 * apart(ends[0], ends[1]) / self->level.f.cells.cell_size) : 1;
    double sum = 0;
    for (int n = 0; n < samples; n++) {
        double own = factor_at(self, between(ends[0], ends[1], (n + 0.5) / samples));
        if (own > 0) *factor = own;
        sum += *factor;
    }
    return sum / samples * apart(ends[0], ends[1]);
}

enum { MOST_LEAPS = 64 };

double sampled_cost(const course *self, const ng_path *path) {
    ng_path_link leaps[MOST_LEAPS];
    size_t leap_count = ng_path_copy_links(path, leaps, MOST_LEAPS);
    const ng_vec3 *points = ng_path_points(path);
    double cost = 0;
    double factor = 1;
    for (size_t n = 0, taken = 0; n + 1 < ng_path_point_count(path); n++)
        cost += taken < leap_count && leaps[taken].point == n ? leaps[taken++].cost
                                                              : cost_of_leg(self, points + n, &factor);
    return cost;
}

double cost_of_two_cells(const course *self) {
    ng_grid_info info;
    ng_grid_get_info(self->level.f.grid, &info, sizeof info);
    return 2 * self->level.f.cells.cell_size * info.max_cost;
}

/* A line that gains more on its path than turning freely can has slipped through a gap that holds no cell. */
double dearest_allowed(const course *self, double line, double cell_path) {
    const double most_gain = 1.0824;
    return (self->has_costs ? 1.15 : 1.1) * fmax(line, cell_path / most_gain - 2 * self->level.f.cells.cell_size) +
           cost_of_two_cells(self);
}

static void check_stretch(course *self, const ng_vec3 *points, size_t count) {
    if (self->has_ground) {
        check_line(&self->referee, points, count, 16);
        return;
    }
    double radius = self->level.body.radius;
    for (int number = 0; number < self->level.piece_count; number++) {
        for (size_t n = 0; self->outlines[number].count > 0 && n < count; n++) {
            double room = plain_clearance(&self->outlines[number], points[n - (n > 0)], points[n], radius);
            if (room < radius - 1e-3 * self->level.f.cells.cell_size)
                fail_msg("%g from a shape, with a radius of %g", room, radius);
        }
    }
}

void check_room(course *self, const ng_path *path) {
    ng_path_link leaps[MOST_LEAPS];
    size_t leap_count = ng_path_copy_links(path, leaps, MOST_LEAPS);
    assert_in_range(leap_count, 0, MOST_LEAPS);
    for (size_t n = 0, first = 0; n <= leap_count; n++) {
        size_t end = n < leap_count ? leaps[n].point + 1 : ng_path_point_count(path);
        check_stretch(self, ng_path_points(path) + first, end - first);
        first = end;
    }
}

void prepare_navmesh(ng_grid *grid) {
    ng_prepare_options options;
    ng_prepare_options_init(&options, sizeof options);
    options.algorithm = NG_ALGORITHM_NAVMESH;
    OK(ng_grid_prepare(grid, &options, NULL));
}

triangle_list triangles_of(const fixture *f) {
    triangle_list made;
    OK(ng_grid_read_navmesh(f->grid, f->all, 0, NULL, 0, &made.count, NULL));
    made.items = calloc(made.count + 1, sizeof *made.items);
    OK(ng_grid_read_navmesh(f->grid, f->all, 0, made.items, made.count, &made.count, NULL));
    return made;
}
