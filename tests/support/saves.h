/* Saved games, as tests make, open and judge them. */
#ifndef TESTS_SUPPORT_SAVES_H
#define TESTS_SUPPORT_SAVES_H

#include <navgrid/navgrid.h>

#include <string.h>

static inline uint64_t mix_in(uint64_t sum, uint64_t word) {
    sum += word + 0x9e3779b97f4a7c15;
    sum = (sum ^ sum >> 30) * 0xbf58476d1ce4e5b9;
    sum = (sum ^ sum >> 27) * 0x94d049bb133111eb;
    return sum ^ sum >> 31;
}

static inline uint64_t mix_in_bytes(uint64_t sum, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof sum) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        sum = mix_in(sum, word);
    }
    return sum;
}

/* Puts the length and the checksum right, after a change. There must be at least 32 bytes. */
static inline void seal(uint8_t *bytes, size_t size) {
    enum { LENGTH_AT = 16 };
    uint64_t word = size;
    memcpy(bytes + LENGTH_AT, &word, sizeof word);
    word = mix_in_bytes(size - sizeof word, bytes, size - sizeof word);
    memcpy(bytes + size - sizeof word, &word, sizeof word);
}

static inline void pretend_another_release_wrote(uint8_t *bytes, size_t size) {
    enum { PATCH_NUMBER_AT = 44 };
    bytes[PATCH_NUMBER_AT] ^= 0x80;
    seal(bytes, size);
}

/* A hash of what can be read of a game's walkers, crowds and obstacles. It uses only what navgrid 1.1 has. */
static inline uint64_t hash_of_game(const ng_game *game) {
    uint64_t hash = ng_world_revision(game->world);
    for (ng_obstacle_id id = 0; (id = ng_world_next_obstacle(game->world, id));) {
        ng_obstacle each;
        ng_world_get_obstacle(game->world, id, &each, sizeof each, NULL);
        hash = mix_in_bytes(mix_in(hash, id), &each.shape, offsetof(ng_obstacle, mesh) - offsetof(ng_obstacle, shape));
    }
    for (ng_link_id id = 0; (id = ng_world_next_link(game->world, id));) hash = mix_in(hash, id);
    for (size_t n = 0; n < game->walker_count; n++) {
        ng_walker_info info;
        ng_vec3 route[64] = {{0, 0, 0}};
        ng_walker_get_info(game->walkers[n], &info, sizeof info);
        hash = mix_in_bytes(hash, &info.state,
                            offsetof(ng_walker_info, link_share) + sizeof info.link_share - sizeof(uint32_t));
        hash = mix_in(hash, ng_walker_copy_route(game->walkers[n], route, 64));
        hash = mix_in_bytes(hash, route, sizeof route);
    }
    for (size_t n = 0; n < game->crowd_count; n++) {
        for (ng_member_id id = 0; (id = ng_crowd_next_member(game->crowds[n], id));) {
            ng_member_info info;
            ng_crowd_get_member(game->crowds[n], id, &info, sizeof info, NULL);
            hash = mix_in(mix_in(hash, id), info.flags & (NG_MEMBER_PINNED | NG_MEMBER_IN_FORMATION));
            hash = mix_in_bytes(hash, &info.weight, sizeof info.weight);
        }
    }
    return hash;
}

#endif
