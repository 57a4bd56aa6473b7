#include "core/mapping/probe.h"

#include "core/geometry/angles.h"

#include <navgrid/ground.h>

/* A crack is measured in one of four directions, which makes it seem up to this many times as wide. */
#define ASLANT 1.083
#define STEP_ON_FLAT 0.05

static const ng_agent default_agent = {.struct_size = sizeof(ng_agent),
                                       .radius = 0.5,
                                       .height = 2,
                                       .step = NG_STEP_AUTO,
                                       .unwalkable = NG_ALL_LAYERS,
                                       .max_slope = 45,
                                       .slope_cost = 1,
                                       .links = NG_ALL_LAYERS};

void ng_agent_init(ng_agent *agent, size_t size) {
    ng_struct_export(agent, size, &default_agent, sizeof default_agent);
}

ng_status ng_agent_import(ng_agent *ours, const ng_agent *theirs, ng_error *error) {
    *ours = default_agent;
    NG_TRY(ng_struct_import(ours, sizeof *ours, theirs, "agent", error));
    NG_TRY(ng_check_flags(ours->flags, NG_AGENT_OWN_LAYERS, "flags", error));
    NG_TRY(ng_check_flags(ours->reserved, 0, "reserved", error));
    NG_TRY(ng_check_positive(ours->radius, NG_MAX_LENGTH, "radius", error));
    NG_TRY(ng_check_positive(ours->height, NG_MAX_LENGTH, "height", error));
    if (ours->step != NG_STEP_AUTO) NG_TRY(ng_check_range(ours->step, 0, NG_MAX_LENGTH, "step", error));
    NG_TRY(ng_check_range(ours->margin, 0, NG_MAX_LENGTH, "margin", error));
    NG_TRY(ng_check_range(ours->max_slope, 0, 89, "max_slope", error));
    NG_TRY(ng_check_range(ours->slope_cost, 1, NG_MAX_COST, "slope_cost", error));
    NG_TRY(ng_check_range(ours->drop, 0, NG_MAX_LENGTH, "drop", error));
    NG_TRY(ng_check_flags(ours->more_reserved, 0, "more_reserved", error));
    for (int layer = 0; layer < NG_MAX_LAYERS; layer++) {
        double factor = ours->costs[layer];
        if (factor != 0 && !(factor >= NG_MIN_COST && factor <= NG_MAX_COST))
            return NG_REFUSE(error, "costs[%d] must be 0, or from %g to %g, not %g", layer, NG_MIN_COST, NG_MAX_COST,
                             factor);
    }
    if (ours->step >= ours->height)
        return NG_REFUSE(error, "step (%g) must be less than height (%g)", ours->step, ours->height);
    if (ours->unwalkable != NG_ALL_LAYERS && !(ours->flags & NG_AGENT_OWN_LAYERS))
        return NG_REFUSE(error, "unwalkable is set, but flags lacks NG_AGENT_OWN_LAYERS");
    return NG_OK;
}

double ng_agent_step(const ng_agent *agent, uint32_t ground) {
    if (!agent) return 0;
    if (agent->step != NG_STEP_AUTO) return agent->step;
    return ground || agent->height <= STEP_ON_FLAT ? agent->height / NG_HEIGHT_PER_STEP : STEP_ON_FLAT;
}

ng_status ng_agent_check(const ng_agent *agent, ng_error *error) {
    ng_agent ours;
    return ng_agent_import(&ours, agent, error);
}

probe ng_probe_of_sphere(const lattice *on, uint32_t unwalkable) {
    double radius = on->node_radius / on->cell_size;
    return (probe){.kind = PROBE_SPHERE,
                   .unwalkable = unwalkable,
                   .radius = radius + TOUCH,
                   .heights = {-radius, radius},
                   .links = NG_ALL_LAYERS};
}

/* Boundary points are up to a diagonal apart, so a body keeps √(r² + ½) from them to keep r from the edge between two.
 */
static ng_status put_on_ground(probe *self, const ng_agent *agent, const lattice *on, uint32_t ground,
                               ng_error *error) {
    if (self->body_radius + self->margin > NG_MAX_REACH_ON_GROUND)
        return NG_FAIL_FIELD(error, NG_ERROR_LIMIT, "radius and margin come to %g cells; on ground the limit is %d",
                             self->body_radius + self->margin, NG_MAX_REACH_ON_GROUND);
    double sine;
    double cosine;
    ng_sin_cos_degrees(agent->max_slope, &sine, &cosine);
    double step = agent->step / on->cell_size + HEIGHT_SLACK;
    self->kind = PROBE_GROUND;
    self->drop = agent->drop / on->cell_size;
    self->unwalkable &= ~ground;
    self->heights = (band){step, NG_MAX(agent->height / on->cell_size - HEIGHT_SLACK, step + 2 * HEIGHT_SLACK)};
    self->limits = (walk_limits){.step = step,
                                 .height = self->heights.high,
                                 .gradient = sine / cosine,
                                 .max_slope = agent->max_slope,
                                 .slope_cost = agent->slope_cost,
                                 .radius = self->body_radius,
                                 .margin = self->margin,
                                 .crack = ASLANT * NG_MAX(1, self->body_radius / 2),
                                 .min_clearance = sqrt(self->body_radius * self->body_radius + 0.5) + TOUCH};
    return NG_OK;
}

/*
 * If two centres a cell apart are both √(r² + ¼) from a shape, the step between them is r from it. At 1/√2 or more, no
 * shape fits between four walkable centres, so a strict diagonal is clear too. Tiles line up with the cells,
 * so no step passes nearer to one than the centres do, and they need no such allowance.
 */
ng_status ng_probe_of_agent(probe *made, const ng_agent *theirs, const lattice *on, uint32_t unwalkable,
                            uint32_t ground, ng_error *error) {
    const double rounding = 1e-6;
    ng_agent agent;
    NG_TRY(ng_agent_import(&agent, theirs, error));
    agent.step = ng_agent_step(&agent, ground);
    double radius = agent.radius / on->cell_size;
    /* With no step at all, a floor whose top is the plane must still block nothing. */
    double low = agent.step > 0 ? NG_MAX(agent.step / on->cell_size - rounding, rounding) : TOUCH;
    *made = (probe){.kind = PROBE_BODY,
                    .unwalkable = agent.flags & NG_AGENT_OWN_LAYERS ? agent.unwalkable : unwalkable,
                    .radius = sqrt(NG_MAX(radius * radius + 0.25, 0.5)) + TOUCH,
                    .tile_radius = radius + TOUCH,
                    .body_radius = radius,
                    .margin = agent.margin / on->cell_size,
                    .heights = {low, NG_MAX(agent.height / on->cell_size + rounding, low)}};
    made->links = agent.links;
    for (int layer = 0; layer < NG_MAX_LAYERS; layer++) made->costs[layer] = (float)agent.costs[layer];
    return ground ? put_on_ground(made, &agent, on, ground, error) : NG_OK;
}
