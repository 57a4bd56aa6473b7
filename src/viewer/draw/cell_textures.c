/* What the cells are coloured from, on the GPU. Only what has changed is sent again. */
#include "viewer/draw/graphics.h"

#define PAGE_BYTES ((GLsizeiptr)(PAGE_TEXELS * sizeof(floor_texel)))

static GLuint create_buffer_texture(GLenum unit) {
    GLuint buffer;
    GLuint texture;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32UI, buffer);
    return buffer;
}

void cell_textures_create(cell_textures *made) {
    *made = (cell_textures){0};
    glGenTextures(PLANE_COUNT, made->planes);
    made->tiles = create_buffer_texture(TILES_UNIT);
    made->floors = create_buffer_texture(FLOORS_UNIT);
    glActiveTexture(GL_TEXTURE0);
}

static void upload_planes(cell_textures *self, cell_planes *cells) {
    bool is_new = cells->width != self->plane_width || cells->depth != self->plane_depth;
    self->plane_width = cells->width;
    self->plane_depth = cells->depth;
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, cells->width);
    for (int kind = 0; kind < PLANE_COUNT; kind++) {
        cell_plane *plane = &cells->planes[kind];
        ng_rect dirty = plane->dirty;
        glActiveTexture(GL_TEXTURE0 + kind);
        glBindTexture(GL_TEXTURE_2D, self->planes[kind]);
        if (is_new) {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, cells->width, cells->depth, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                         plane->bytes);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        } else if (dirty.width > 0) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, dirty.i, dirty.k, dirty.width, dirty.depth, GL_RED_INTEGER,
                            GL_UNSIGNED_BYTE, plane->bytes + (size_t)dirty.k * (size_t)cells->width + (size_t)dirty.i);
        }
        plane->dirty.width = 0;
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glActiveTexture(GL_TEXTURE0);
}

static void upload_floors(cell_textures *self, floor_table *table) {
    bool is_new = table->page_capacity != self->page_capacity;
    self->page_capacity = table->page_capacity;
    glBindBuffer(GL_TEXTURE_BUFFER, self->floors);
    if (is_new) glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)table->page_capacity * PAGE_BYTES, NULL, GL_DYNAMIC_DRAW);
    for (size_t tile = 0; tile < table->tile_count; tile++) {
        page_range pages = table->tiles[tile];
        if (pages.count > 0 && (is_new || table->tile_is_dirty[tile]))
            glBufferSubData(GL_TEXTURE_BUFFER, pages.first * PAGE_BYTES, pages.count * PAGE_BYTES,
                            table->texels + (size_t)pages.first * PAGE_TEXELS);
        table->tile_is_dirty[tile] = false;
    }
    if (!table->ranges_are_dirty) return;
    glBindBuffer(GL_TEXTURE_BUFFER, self->tiles);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(table->tile_count * sizeof *table->tiles), table->tiles,
                 GL_DYNAMIC_DRAW);
    table->ranges_are_dirty = false;
}

void cell_textures_upload(cell_textures *self, cell_planes *cells) {
    if (cells->width == 0) return;
    if (!cells->has_floors) {
        upload_planes(self, cells);
        return;
    }
    upload_floors(self, &cells->floors.table);
    /* A later flat world starts afresh, even if it has the size of an earlier one. */
    self->plane_width = 0;
}
