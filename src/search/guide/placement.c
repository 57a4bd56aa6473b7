#include "search/guide/placement.h"

#include "search/guide/goal_distances.h"

#define LEAST_USEFUL_DETOUR 1.005

typedef struct placer {
    landmarks *index;
    flood *flood;
    int32_t *nearest; /* For each sample, its distance from the nearest landmark so far. */
} placer;

static ng_cell cell_of_sample(const landmarks *index, size_t sample) {
    size_t word = 0;
    while (index->ranks[word] + (size_t)count_bits(index->sampled.words[word]) <= sample) word++;
    uint64_t bits = index->sampled.words[word];
    for (size_t skipped = index->ranks[word]; skipped < sample; skipped++) bits &= bits - 1;
    return cell_of_bit(&index->sampled, word, lowest_bit(bits));
}

static bool flood_from(flood *scratch, ng_cell cell) {
    cell_list source = {&cell, 1, 1};
    return ng_flood_run(scratch, &source);
}

bool ng_measure_spread(const landmarks *index, flood *scratch, double *spread) {
    *spread = 0;
    if (index->sample_count == 0) return true;
    if (!flood_from(scratch, cell_of_sample(index, index->sample_count / 2))) return false;
    size_t reached = 0;
    for (size_t at = 0; at < map_size(&index->map); at++) {
        if (!nodes_have_seen(&scratch->nodes, at)) continue;
        *spread += (double)(mark_cost(nodes_get(&scratch->nodes, at)) >> FINE_BITS);
        reached++;
    }
    *spread /= (double)reached;
    return true;
}

static int32_t distance_of(const landmarks *index, size_t sample, int32_t landmark) {
    return landmarks_distance(index, (const char *)index->distances + sample * index->row_bytes, landmark);
}

static void record_distance(placer *self, size_t sample, int32_t landmark, uint64_t cost) {
    landmarks *index = self->index;
    int32_t distance = (int32_t)NG_MIN(1 + (cost >> (FINE_BITS + index->shift)), FARTHEST_LANDMARK);
    size_t entry = sample * (size_t)index->count + (size_t)landmark;
    if (index->has_short_rows)
        ((uint16_t *)index->distances)[entry] = (uint16_t)NG_MIN(distance, UINT16_MAX);
    else
        ((int32_t *)index->distances)[entry] = distance;
    if (self->nearest[sample] == 0 || distance < self->nearest[sample]) self->nearest[sample] = distance;
}

static bool place_landmark(placer *self, int32_t number, size_t at_sample) {
    landmarks *index = self->index;
    index->cells[number] = cell_of_sample(index, at_sample);
    if (!flood_from(self->flood, index->cells[number])) return false;
    const nodes *seen = &self->flood->nodes;
    size_t sample = 0;
    for (size_t word = 0; word < bitmap_size(&index->sampled); word++) {
        if (!index->sampled.words[word]) continue;
        ng_cell first = cell_of_bit(&index->sampled, word, 0);
        for (uint64_t bits = index->sampled.words[word]; bits; bits &= bits - 1, sample++) {
            size_t at = map_index(&index->map, first.i + lowest_bit(bits), first.k);
            if (nodes_have_seen(seen, at)) record_distance(self, sample, number, mark_cost(nodes_get(seen, at)));
        }
    }
    return true;
}

/* Of the samples in the region of `seed`, which has a landmark, the one that is furthest from any. */
static size_t loneliest_sample(const placer *self, size_t seed) {
    int32_t same_region = 0;
    while (distance_of(self->index, seed, same_region) == 0) same_region++;
    size_t chosen = seed;
    for (size_t sample = 0; sample < self->index->sample_count; sample++) {
        if (self->nearest[sample] > self->nearest[chosen] && distance_of(self->index, sample, same_region))
            chosen = sample;
    }
    return chosen;
}

/* Evenly spaced seeds share the landmarks out among the regions by size. */
static bool place_all(placer *self) {
    landmarks *index = self->index;
    for (int32_t number = 0; number < index->count && index->sample_count > 0; number++) {
        size_t seed =
            (size_t)((uint64_t)index->sample_count * (uint64_t)(2 * number + 1) / (uint64_t)(2 * index->count));
        /* A landmark in the midst of a region guides few queries, so the first stands there only to find an edge. */
        bool is_first = self->nearest[seed] == 0;
        if (is_first && !place_landmark(self, number, seed)) return false;
        size_t chosen = loneliest_sample(self, seed);
        for (size_t sample = 0; is_first && sample < index->sample_count; sample++) {
            if (distance_of(index, sample, number)) self->nearest[sample] = 0;
        }
        if (!place_landmark(self, number, chosen)) return false;
    }
    return true;
}

/* How many times dearer the ways to the landmarks are than they would be in the open at the least factor. */
static double mean_detour(const landmarks *index) {
    enum { PROBES = 256 };
    step_costs steps = cheapest_steps(&index->map, index->diagonals);
    uint64_t measured = 1;
    uint64_t direct = 1;
    for (uint64_t taken = 0; taken < PROBES && index->sample_count > 0; taken++) {
        size_t sample = (size_t)(taken * index->sample_count / PROBES);
        ng_cell cell = cell_of_sample(index, sample);
        for (int32_t n = 0; n < index->count; n++) {
            uint64_t distance = (uint64_t)distance_of(index, sample, n);
            measured += distance << index->shift;
            direct += distance ? octile(lattice_cell_of(index->map.stack, cell),
                                        lattice_cell_of(index->map.stack, index->cells[n]), steps) >>
                                     FINE_BITS
                               : 0;
        }
    }
    /* Over teleports the ways are shorter than in the open, and the landmarks may know more all the same. */
    return map_has_leaps(&index->map) ? INFINITY : (double)measured / (double)direct;
}

bool ng_place_landmarks(landmarks *index, flood *scratch) {
    placer self = {index, scratch, ng_allocate_zeroed(scratch->allocator, index->sample_count, sizeof(int32_t))};
    bool ok = self.nearest && place_all(&self);
    ng_release(scratch->allocator, self.nearest);
    index->is_worth_reading = ok && mean_detour(index) > LEAST_USEFUL_DETOUR;
    return ok;
}
