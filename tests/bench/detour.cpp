/* One mesh for the whole land, with the settings that Recast's demo starts with. */
#ifdef HAVE_DETOUR
#include "detour.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>
#include <vector>

namespace {

constexpr int MOST_POINTS = 2048;
constexpr int MOST_NODES = 65535;
constexpr float VOXEL_HEIGHT = 0.2F;
constexpr int HEIGHT_VOXELS = 10;
constexpr int STEP_VOXELS = 2;
constexpr float STEEPEST_DEGREES = 45;
constexpr int LEAST_REGION_CELLS = 64;
constexpr int MERGED_REGION_CELLS = 400;
constexpr float OUTLINE_ERROR_CELLS = 1.3F;
constexpr float LONGEST_EDGE = 12;
constexpr float DETAIL_SAMPLE_CELLS = 6;

using point = std::array<float, 3>;
using quad = std::array<point, 4>;
template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

point point_at(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

bool add_quad(rcContext &context, const quad &face, unsigned char area, rcHeightfield &voxels) {
    return rcRasterizeTriangle(&context, face[0].data(), face[1].data(), face[2].data(), area, voxels, STEP_VOXELS) &&
           rcRasterizeTriangle(&context, face[0].data(), face[2].data(), face[3].data(), area, voxels, STEP_VOXELS);
}

quad section_of(const ng_obstacle &box, double y) {
    const double signs[4][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    const double yaw = 2 * std::atan2(box.rotation.y, box.rotation.w);
    quad corners;
    for (size_t n = 0; n < corners.size(); n++) {
        const double x = signs[n][0] * box.size.x / 2;
        const double z = signs[n][1] * box.size.z / 2;
        corners[n] = point_at(box.position.x + x * std::cos(yaw) + z * std::sin(yaw), y,
                              box.position.z - x * std::sin(yaw) + z * std::cos(yaw));
    }
    return corners;
}

/* A lid too low to stand under. Walls and a roof would leave polygons inside, which only burden the mesh. */
bool add_building(rcContext &context, const ng_obstacle &box, rcHeightfield &voxels) {
    return add_quad(context, section_of(box, VOXEL_HEIGHT * HEIGHT_VOXELS / 2), RC_NULL_AREA, voxels);
}

bool find_open_ground(rcContext &context, double side, const ng_obstacle *boxes, int count, float cell_size,
                      rcCompactHeightfield &ground) {
    const point low = point_at(0, -1, 0);
    const point high = point_at(side, 4, side);
    const int cells = static_cast<int>(std::lround(side / cell_size));
    const quad land = {point_at(0, 0, 0), point_at(0, 0, side), point_at(side, 0, side), point_at(side, 0, 0)};
    rcHeightfield voxels;
    if (!rcCreateHeightfield(&context, voxels, cells, cells, low.data(), high.data(), cell_size, VOXEL_HEIGHT))
        return false;
    if (!add_quad(context, land, RC_WALKABLE_AREA, voxels)) return false;
    for (int n = 0; n < count; n++) {
        if (!add_building(context, boxes[n], voxels)) return false;
    }
    rcFilterWalkableLowHeightSpans(&context, HEIGHT_VOXELS, voxels);
    return rcBuildCompactHeightfield(&context, HEIGHT_VOXELS, STEP_VOXELS, voxels, ground);
}

bool find_floors(rcContext &context, const float *corners, int count, float cell_size, rcCompactHeightfield &ground) {
    point low;
    point high;
    int width = 0;
    int depth = 0;
    rcCalcBounds(corners, 3 * count, low.data(), high.data());
    rcCalcGridSize(low.data(), high.data(), cell_size, &width, &depth);
    std::vector<int> indices(3 * static_cast<size_t>(count));
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, STEEPEST_DEGREES, corners, 3 * count, indices.data(), count, areas.data());
    rcHeightfield voxels;
    if (!rcCreateHeightfield(&context, voxels, width, depth, low.data(), high.data(), cell_size, VOXEL_HEIGHT) ||
        !rcRasterizeTriangles(&context, corners, areas.data(), count, voxels, STEP_VOXELS))
        return false;
    rcFilterLowHangingWalkableObstacles(&context, STEP_VOXELS, voxels);
    rcFilterLedgeSpans(&context, HEIGHT_VOXELS, STEP_VOXELS, voxels);
    rcFilterWalkableLowHeightSpans(&context, HEIGHT_VOXELS, voxels);
    return rcBuildCompactHeightfield(&context, HEIGHT_VOXELS, STEP_VOXELS, voxels, ground);
}

bool find_polygons(rcContext &context, rcCompactHeightfield &ground, double radius, rcPolyMesh &polygons) {
    const owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    const int longest_edge = static_cast<int>(LONGEST_EDGE / ground.cs);
    return rcErodeWalkableArea(&context, static_cast<int>(std::ceil(radius / ground.cs)), ground) &&
           rcBuildDistanceField(&context, ground) &&
           rcBuildRegions(&context, ground, 0, LEAST_REGION_CELLS, MERGED_REGION_CELLS) &&
           rcBuildContours(&context, ground, OUTLINE_ERROR_CELLS, longest_edge, *outlines) &&
           rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, polygons);
}

/* `detail` is empty for flat land. */
bool fill_mesh(rcPolyMesh &polygons, const rcPolyMeshDetail &detail, double radius, dtNavMesh &mesh) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyCount = polygons.npolys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.walkableHeight = HEIGHT_VOXELS * VOXEL_HEIGHT;
    params.walkableClimb = STEP_VOXELS * VOXEL_HEIGHT;
    params.walkableRadius = static_cast<float>(radius);
    params.buildBvTree = true;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

} // namespace

struct detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::array<dtPolyRef, MOST_POINTS> corridor;
    std::array<float, 3 * MOST_POINTS> line;
};

static detour *mesh_of(rcContext &context, rcCompactHeightfield &ground, double radius, bool has_heights) {
    const owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    auto made = std::make_unique<detour>();
    if (!find_polygons(context, ground, radius, *polygons)) return nullptr;
    if (has_heights &&
        !rcBuildPolyMeshDetail(&context, *polygons, ground, DETAIL_SAMPLE_CELLS * ground.cs, VOXEL_HEIGHT, *detail))
        return nullptr;
    if (!fill_mesh(*polygons, *detail, radius, made->mesh)) return nullptr;
    if (dtStatusFailed(made->query.init(&made->mesh, MOST_NODES))) return nullptr;
    return made.release();
}

detour *detour_create(double side, const ng_obstacle *boxes, int count, double cell_size, double radius) {
    rcContext context(false);
    const owned<rcCompactHeightfield> ground(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!find_open_ground(context, side, boxes, count, static_cast<float>(cell_size), *ground)) return nullptr;
    return mesh_of(context, *ground, radius, false);
}

detour *detour_create_level(const ng_vec3 *corners, int count, double cell_size, double radius) {
    std::vector<point> points(3 * static_cast<size_t>(count));
    std::transform(corners, corners + points.size(), points.begin(),
                   [](ng_vec3 at) { return point_at(at.x, at.y, at.z); });
    rcContext context(false);
    const owned<rcCompactHeightfield> ground(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!find_floors(context, points[0].data(), count, static_cast<float>(cell_size), *ground)) return nullptr;
    return mesh_of(context, *ground, radius, true);
}

void detour_destroy(detour *self) {
    delete self;
}

static dtPolyRef polygon_at(const detour &self, const point &place) {
    const point within = {0.5F, 1, 0.5F};
    point nearest;
    dtPolyRef found = 0;
    self.query.findNearestPoly(place.data(), within.data(), &self.filter, &found, nearest.data());
    return found;
}

double detour_find_line(detour *self, ng_vec3 start, ng_vec3 goal) {
    const point from = point_at(start.x, start.y, start.z);
    const point to = point_at(goal.x, goal.y, goal.z);
    const dtPolyRef last = polygon_at(*self, to);
    int crossed = 0;
    self->query.findPath(polygon_at(*self, from), last, from.data(), to.data(), &self->filter, self->corridor.data(),
                         &crossed, MOST_POINTS);
    if (crossed == 0 || self->corridor[crossed - 1] != last) return NAN;
    int points = 0;
    self->query.findStraightPath(from.data(), to.data(), self->corridor.data(), crossed, self->line.data(), nullptr,
                                 nullptr, &points, MOST_POINTS);
    double length = 0;
    for (int n = 1; n < points; n++) {
        const float *here = &self->line[3 * n];
        const float *before = here - 3;
        length += std::hypot(here[0] - before[0], here[2] - before[2]);
    }
    return length;
}
#endif
