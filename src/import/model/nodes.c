#include "import/model/nodes.h"

/* Each level takes a frame of the stack. */
enum { DEEPEST_NODE = 256 };

typedef struct baker {
    const struct aiScene *model;
    skip_list *skip;
    triangle_list *into;
    double node_count, instance_count, point_count, triangle_count;
} baker;

placement ng_placement_of_node(const struct aiNode *node) {
    const struct aiMatrix4x4 *m = &node->mTransformation;
    return (placement){{{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static placement place_within(const placement *parent, placement child) {
    placement made = {{{0}}};
    for (int row = 0; row < 3; row++) {
        made.rows[row][3] = parent->rows[row][3];
        for (int column = 0; column < 4; column++) {
            for (int n = 0; n < 3; n++) made.rows[row][column] += parent->rows[row][n] * child.rows[n][column];
        }
    }
    return made;
}

static ng_vec3 place_point(const placement *place, struct aiVector3D point) {
    double placed[3];
    for (int n = 0; n < 3; n++) {
        const double *row = place->rows[n];
        placed[n] = row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
    }
    return (ng_vec3){placed[0], placed[1], placed[2]};
}

static bool is_mirrored(const placement *place) {
    const double *a = place->rows[0];
    const double *b = place->rows[1];
    const double *c = place->rows[2];
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
               a[2] * (b[0] * c[1] - b[1] * c[0]) <
           0;
}

static ng_status count_instance(baker *self, uint32_t number) {
    const source *from = self->into->from;
    if (number >= self->model->mNumMeshes) return SOURCE_FAIL(from, WHOLE_FILE, "a node names a mesh that is missing");
    const struct aiMesh *mesh = self->model->mMeshes[number];
    self->instance_count++;
    self->point_count += mesh->mNumVertices;
    for (uint32_t n = 0; n < mesh->mNumFaces; n++) self->triangle_count += NG_MAX(mesh->mFaces[n].mNumIndices, 2) - 2;
    if (self->triangle_count <= NG_MAX_TRIANGLES) return NG_OK;
    return SOURCE_LIMIT(from, WHOLE_FILE, "with its instances, the model has more than the limit of %d triangles",
                        NG_MAX_TRIANGLES);
}

/* It goes on under a skipped node, since the list may name one there too. */
static ng_status count_node(baker *self, const struct aiNode *node, int depth, bool is_skipped) {
    const source *from = self->into->from;
    if (depth > DEEPEST_NODE)
        return SOURCE_LIMIT(from, WHOLE_FILE, "the model's nodes nest deeper than the limit of %d", DEEPEST_NODE);
    is_skipped |= ng_skip_list_matches(self->skip, node->mName.data);
    self->node_count++;
    for (uint32_t n = 0; !is_skipped && n < node->mNumMeshes; n++) NG_TRY(count_instance(self, node->mMeshes[n]));
    if (fmax(self->node_count, self->instance_count) > NG_MAX_MODEL_INSTANCES)
        return SOURCE_LIMIT(from, WHOLE_FILE, "the model has more than the limit of %d instances",
                            NG_MAX_MODEL_INSTANCES);
    for (uint32_t n = 0; n < node->mNumChildren; n++)
        NG_TRY(count_node(self, node->mChildren[n], depth + 1, is_skipped));
    return NG_OK;
}

/* A mirror turns faces inside out, so they are wound back, and what was solid stays so. */
static ng_status bake_face(baker *self, const struct aiFace *face, size_t first_point, bool is_flipped) {
    triangle_list *into = self->into;
    size_t point_count = into->points.count - first_point;
    for (uint32_t n = 0; n < face->mNumIndices; n++) {
        uint32_t index = face->mIndices[is_flipped && n > 0 ? face->mNumIndices - n : n];
        if (index >= point_count)
            return SOURCE_FAIL(into->from, WHOLE_FILE, "the index %u is out of range: its mesh has %zu points", index,
                               point_count);
        NG_TRY(triangles_add_corner(into, (uint32_t)first_point + index));
    }
    return ng_triangles_end_face(into, WHOLE_FILE);
}

static ng_status bake_mesh(baker *self, const struct aiMesh *mesh, const placement *place) {
    size_t first_point = self->into->points.count;
    bool is_flipped = is_mirrored(place);
    for (uint32_t n = 0; mesh->mVertices && n < mesh->mNumVertices; n++)
        NG_TRY(ng_triangles_add_point(self->into, place_point(place, mesh->mVertices[n]), WHOLE_FILE));
    for (uint32_t n = 0; n < mesh->mNumFaces; n++) {
        if (mesh->mFaces[n].mNumIndices >= 3) NG_TRY(bake_face(self, &mesh->mFaces[n], first_point, is_flipped));
    }
    return NG_OK;
}

static ng_status bake_node(baker *self, const struct aiNode *node, const placement *place) {
    if (ng_skip_list_matches(self->skip, node->mName.data)) return NG_OK;
    for (uint32_t n = 0; n < node->mNumMeshes; n++)
        NG_TRY(bake_mesh(self, self->model->mMeshes[node->mMeshes[n]], place));
    for (uint32_t n = 0; n < node->mNumChildren; n++) {
        placement child = place_within(place, ng_placement_of_node(node->mChildren[n]));
        NG_TRY(bake_node(self, node->mChildren[n], &child));
    }
    return NG_OK;
}

ng_status ng_bake_nodes(const struct aiScene *model, placement root, skip_list *skip, triangle_list *into) {
    baker self = {.model = model, .skip = skip, .into = into};
    NG_TRY(count_node(&self, model->mRootNode, 0, false));
    NG_TRY(ng_triangles_reserve(into, self.point_count, self.triangle_count));
    return bake_node(&self, model->mRootNode, &root);
}

/* Assimp gives each of an FBX node's pivots a node of its own. The last few move only that node's mesh. */
static const char *pivot_of(const struct aiNode *node) {
    static const char mark[] = "_$AssimpFbx$_";
    const char *found = strstr(node->mName.data, mark);
    return found ? found + strlen(mark) : NULL;
}

static bool moves_only_mesh(const char *pivot) {
    return is_same_text(pivot, "ScalingPivotInverse") || (starts_with(pivot, "Geometric") && !strstr(pivot, "Inverse"));
}

/* What the pivots above a node have come to. */
typedef struct pivots {
    placement of_node, of_mesh;
} pivots;

static ng_status list_node(baker *self, model_tree *tree, const struct aiNode *node, uint32_t parent, pivots above) {
    const char *pivot = pivot_of(node);
    placement *moved = pivot && moves_only_mesh(pivot) ? &above.of_mesh : &above.of_node;
    *moved = place_within(moved, ng_placement_of_node(node));
    if (!pivot) {
        NG_TRY(ng_begin_part(tree, node->mName.data, parent, above.of_node));
        for (uint32_t n = 0; n < node->mNumMeshes; n++)
            NG_TRY(bake_mesh(self, self->model->mMeshes[node->mMeshes[n]], &above.of_mesh));
        parent = (uint32_t)tree->parts.count - 1;
        above = (pivots){above.of_mesh, UNMOVED};
    }
    for (uint32_t n = 0; n < node->mNumChildren; n++) NG_TRY(list_node(self, tree, node->mChildren[n], parent, above));
    return NG_OK;
}

ng_status ng_list_nodes(const struct aiScene *model, placement root, skip_list *skip, model_tree *into) {
    baker self = {.model = model, .skip = skip, .into = &into->triangles};
    NG_TRY(count_node(&self, model->mRootNode, 0, false));
    NG_TRY(ng_triangles_reserve(self.into, self.point_count, self.triangle_count));
    for (uint32_t n = 0; n < model->mRootNode->mNumChildren; n++)
        NG_TRY(list_node(&self, into, model->mRootNode->mChildren[n], NO_PART, (pivots){root, UNMOVED}));
    return NG_OK;
}
