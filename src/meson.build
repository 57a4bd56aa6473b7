pkgconfig = import('pkgconfig')

public_include = include_directories('include')
private_include = include_directories('.', 'include')
libm = cc.find_library('m', required: false)
# On Windows the mark that exports a function would also export it from a program that links the static library.
export_args = get_option('default_library') == 'static' ? [] : ['-DNG_EXPORTS']

base_sources = files(
  'base/checks.c',
  'base/memory.c',
)
core_sources = files(
  'base/heap.c',
  'base/sort.c',
  'geometry/angles.c',
  'geometry/arcs.c',
  'geometry/coverage.c',
  'geometry/footprint.c',
  'geometry/lattice.c',
  'geometry/mesh/create.c',
  'geometry/mesh/parts.c',
  'geometry/mesh/pieces.c',
  'geometry/mesh/surface.c',
  'geometry/mesh/tree.c',
  'geometry/rotation.c',
  'geometry/solid.c',
  'geometry/touch.c',
  'cells/bitmap.c',
  'cells/cell_map.c',
  'cells/factors.c',
  'cells/leaps.c',
  'cells/reach.c',
  'cells/regions.c',
  'cells/regions_update.c',
  'cells/run_flood.c',
  'ground/borders.c',
  'ground/corners.c',
  'ground/dealing.c',
  'ground/edges.c',
  'ground/floors.c',
  'ground/hazards.c',
  'ground/past_dealing.c',
  'ground/site.c',
  'ground/stride.c',
  'ground/survey.c',
  'ground/terrain.c',
  'ground/tracts.c',
  'world/blocking.c',
  'world/changes.c',
  'world/corridor.c',
  'world/cost_mapper.c',
  'world/create.c',
  'world/drops.c',
  'world/edits.c',
  'world/floor_painter.c',
  'world/grid.c',
  'world/joins.c',
  'world/link_edits.c',
  'world/links.c',
  'world/mapper.c',
  'world/obstacles.c',
  'world/painter.c',
  'world/pending.c',
  'world/places.c',
  'world/probe.c',
  'world/rays.c',
  'world/reground.c',
  'world/relink.c',
  'world/remap.c',
  'world/tile_painter.c',
  'world/world.c',
  'clearance/body.c',
  'clearance/burial.c',
  'clearance/clearance.c',
  'clearance/columns.c',
  'clearance/contact/barriers.c',
  'clearance/contact/cast.c',
  'clearance/contact/slide.c',
  'clearance/ends.c',
  'clearance/ground/heights.c',
  'clearance/ground/lines.c',
  'clearance/ground/places.c',
  'clearance/ground/rules.c',
  'clearance/ground/trail.c',
  'clearance/line_cells.c',
  'clearance/line_shapes.c',
  'clearance/nearest.c',
  'clearance/numbering.c',
  'clearance/point.c',
  'clearance/questions.c',
  'clearance/reading.c',
  'clearance/shadows.c',
  'clearance/sweep.c',
  'clearance/walls_around.c',
  'search/choice.c',
  'search/cut_off.c',
  'search/engines/astar.c',
  'search/engines/best_first.c',
  'search/engines/dstar.c',
  'search/engines/jump.c',
  'search/guide/gates.c',
  'search/guide/goal_distances.c',
  'search/guide/patches.c',
  'search/guide/placement.c',
  'search/guide/plan.c',
  'search/guide/prepare.c',
  'search/inspect.c',
  'search/options.c',
  'search/parts/buckets.c',
  'search/parts/flood.c',
  'search/parts/flood_repair.c',
  'search/parts/nodes.c',
  'search/parts/successors.c',
  'search/parts/turns.c',
  'search/query.c',
  'search/ranges.c',
  'search/settle.c',
  'search/split.c',
  'search/targets.c',
  'path/curve.c',
  'path/drape.c',
  'path/escape.c',
  'path/field.c',
  'path/fill.c',
  'path/funnel.c',
  'path/path.c',
  'path/pegs.c',
  'path/relax.c',
  'path/shortcuts.c',
  'path/smooth.c',
  'path/wrap.c',
  'walk/chase.c',
  'walk/orders.c',
  'walk/planner.c',
  'walk/pushes.c',
  'walk/route.c',
  'walk/steering.c',
  'walk/step.c',
  'walk/walker.c',
  'walk/watch.c',
  'walk/way_out.c',
  'crowd/coasting.c',
  'crowd/crowd.c',
  'crowd/disc_table.c',
  'crowd/group_orders.c',
  'crowd/moves/avoidance.c',
  'crowd/moves/contacts.c',
  'crowd/moves/intending.c',
  'crowd/moves/knots.c',
  'crowd/moves/moving.c',
  'crowd/moves/settling.c',
  'crowd/moves/yielding.c',
  'crowd/near.c',
  'crowd/observing.c',
  'crowd/plans/inquiry.c',
  'crowd/plans/lending.c',
  'crowd/plans/planning.c',
  'crowd/plans/pockets.c',
  'crowd/seats.c',
  'crowd/step.c',
  'crowd/ways/course.c',
  'crowd/ways/crossings.c',
  'crowd/ways/gatherings.c',
  'crowd/ways/passages.c',
  'crowd/ways/room.c',
  'crowd/ways/turns.c',
  'save/archive.c',
  'save/crowds.c',
  'save/game.c',
  'save/grids.c',
  'save/index.c',
  'save/meshes.c',
  'save/walkers.c',
  'save/world.c',
)

libnavgrid = library('navgrid', base_sources, core_sources,
  include_directories: private_include, dependencies: libm, c_args: export_args,
  gnu_symbol_visibility: 'hidden', version: meson.project_version(), install: installs_libraries)
navgrid_dep = declare_dependency(link_with: libnavgrid, include_directories: public_include, dependencies: libm)
meson.override_dependency('navgrid', navgrid_dep)

core_headers = [
  'base.h',
  'crowd.h',
  'field.h',
  'grid.h',
  'ground.h',
  'link.h',
  'mesh.h',
  'navgrid.h',
  'path.h',
  'questions.h',
  'save.h',
  'search.h',
  'walker.h',
  'world.h',
]
scene_headers = ['export.h', 'output.h', 'scenario.h', 'scene.h', 'stage.h', 'troupe.h']
if installs_libraries
  pkgconfig.generate(libnavgrid, description: 'Grid navigation in 3D world space')
  foreach header : core_headers
    install_headers('include/navgrid' / header, subdir: 'navgrid')
  endforeach
endif

subdir('scene')
if not is_variable('scene_deps')
  subdir_done()
endif

libnavgrid_scene = library('navgrid-scene', base_sources, scene_sources,
  include_directories: private_include, dependencies: [navgrid_dep, scene_deps], c_args: export_args,
  gnu_symbol_visibility: 'hidden', version: meson.project_version(), install: installs_libraries,
  install_rpath: program_rpath)
navgrid_scene_dep = declare_dependency(link_with: libnavgrid_scene, dependencies: navgrid_dep)
meson.override_dependency('navgrid-scene', navgrid_scene_dep)
if not installs_libraries
  subdir_done()
endif

# Spelt out, because Meson would add cglm's library to static links, which need none and may find none.
pkgconfig.generate(name: 'navgrid-scene', description: 'Scene files, imports and exports for navgrid',
  libraries: ['-L${libdir}', '-lnavgrid-scene'], requires: libnavgrid, requires_private: scene_packages)

foreach header : scene_headers
  install_headers('include/navgrid' / header, subdir: 'navgrid')
endforeach
