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
  'world/angles.c',
  'world/bitmap.c',
  'world/changes.c',
  'world/edits.c',
  'world/ends.c',
  'world/footprint.c',
  'world/grid.c',
  'world/lattice.c',
  'world/mapper.c',
  'world/obstacles.c',
  'world/questions.c',
  'world/regions.c',
  'world/regions_update.c',
  'world/remap.c',
  'world/rotation.c',
  'world/sight_cells.c',
  'world/sight_shapes.c',
  'world/solid.c',
  'world/spans.c',
  'world/terrain.c',
  'world/terrain_costs.c',
  'world/world.c',
  'search/astar.c',
  'search/best_first.c',
  'search/bounds.c',
  'search/buckets.c',
  'search/cut_off.c',
  'search/dstar.c',
  'search/heap.c',
  'search/inspect.c',
  'search/jump.c',
  'search/nodes.c',
  'search/options.c',
  'search/prepare.c',
  'search/query.c',
  'search/successors.c',
  'path/curve.c',
  'path/field.c',
  'path/fill.c',
  'path/funnel.c',
  'path/path.c',
  'path/route.c',
  'path/shortcuts.c',
  'path/walker.c',
)

libnavgrid = library('navgrid', base_sources, core_sources,
  include_directories: private_include, dependencies: libm, c_args: export_args,
  gnu_symbol_visibility: 'hidden', version: meson.project_version(), install: true)
navgrid_dep = declare_dependency(link_with: libnavgrid, include_directories: public_include, dependencies: libm)
meson.override_dependency('navgrid', navgrid_dep)
pkgconfig.generate(libnavgrid, description: 'Grid navigation in 3D world space')

core_headers = ['base.h', 'field.h', 'grid.h', 'navgrid.h', 'path.h', 'search.h', 'walker.h', 'world.h']
scene_headers = ['export.h', 'output.h', 'scenario.h', 'scene.h', 'stage.h']
foreach header : core_headers
  install_headers('include/navgrid' / header, subdir: 'navgrid')
endforeach

subdir('scene')
if not is_variable('scene_deps')
  subdir_done()
endif

libnavgrid_scene = library('navgrid-scene', base_sources, scene_sources,
  include_directories: private_include, dependencies: [navgrid_dep, scene_deps], c_args: export_args,
  gnu_symbol_visibility: 'hidden', version: meson.project_version(), install: true, install_rpath: program_rpath)
navgrid_scene_dep = declare_dependency(link_with: libnavgrid_scene, dependencies: navgrid_dep)
meson.override_dependency('navgrid-scene', navgrid_scene_dep)
# Spelt out, because Meson would add cglm's library to static links, which need none and may find none.
pkgconfig.generate(name: 'navgrid-scene', description: 'Scene files, imports and exports for navgrid',
  libraries: ['-L${libdir}', '-lnavgrid-scene'], requires: libnavgrid, requires_private: scene_packages)

foreach header : scene_headers
  install_headers('include/navgrid' / header, subdir: 'navgrid')
endforeach
