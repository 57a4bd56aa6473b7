#include "scene/import/raster/moving_ai.h"

static ng_status read_header(raster *map, line_reader *lines) {
    map->width = map->depth = 0;
    for (const char *word; (word = ng_next_filled_line(lines));) {
        bool is_width = is_same_in_any_case(word, "width");
        if (is_same_in_any_case(word, "map"))
            return ng_check_map_size(lines->from, word_spot(lines), map->width, map->depth);
        if (!is_width && !is_same_in_any_case(word, "height")) break;
        NG_TRY(ng_next_whole_number(lines, is_width ? "width" : "height", 1, INT32_MAX,
                                    is_width ? &map->width : &map->depth));
    }
    return SOURCE_FAIL(lines->from, word_spot(lines), "expected 'height', 'width' and then 'map'");
}

static ng_status read_row(raster *map, line_reader *lines, int32_t k) {
    const char *row = ng_next_filled_line(lines);
    if (!row)
        return SOURCE_FAIL(lines->from, word_spot(lines), "the map ends after %d of its %d rows; is the file cut off?",
                           k, map->depth);
    spot at = word_spot(lines);
    if (!NG_RESERVE(lines->from->content.allocator, map->tiles, map->tiles.count + strlen(row)))
        return NG_OUT_OF_MEMORY(lines->from->error);
    for (const char *tile = row; *tile; tile++, at.column++) {
        bool is_walkable = *tile == '.' || *tile == 'G' || *tile == 'S' || *tile == 'E';
        if (!is_walkable && *tile != '@' && *tile != 'O' && *tile != 'T' && *tile != 'W')
            return SOURCE_FAIL(lines->from, at, "'%c' is no kind of cell: . G S E are walkable and @ O T W are not",
                               *tile > 0 ? *tile : '?');
        map->tiles.items[map->tiles.count++] = is_walkable ? TILE_WALKABLE : TILE_BLOCKED;
    }
    if (strlen(row) == (size_t)map->width && !ng_next_word(lines)) return NG_OK;
    return SOURCE_FAIL(lines->from, at, "this row does not have the %d cells that 'width' gives", map->width);
}

ng_status ng_read_tile_block(raster *map, line_reader *lines) {
    NG_TRY(read_header(map, lines));
    for (int32_t k = 0; k < map->depth; k++) NG_TRY(read_row(map, lines, k));
    return NG_OK;
}

ng_status ng_read_moving_ai_map(loader *self, source *from) {
    line_reader lines = lines_of(from);
    const char *word = ng_next_filled_line(&lines);
    if (!word || !is_same_in_any_case(word, "type") || !ng_next_word(&lines) ||
        !is_same_in_any_case(lines.word, "octile"))
        return SOURCE_FAIL(from, word_spot(&lines), "a Moving AI map starts with 'type octile'");
    NG_TRY(ng_read_tile_block(&self->scene->map, &lines));
    if (ng_next_filled_line(&lines))
        return SOURCE_FAIL(from, word_spot(&lines), "there are more rows than the %d that 'height' gives",
                           self->scene->map.depth);
    return NG_OK;
}
