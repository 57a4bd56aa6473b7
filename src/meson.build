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
scene_sources = files(
  'io/files.c',
  'io/lines.c',
  'io/numbers.c',
  'io/output.c',
  'io/source.c',
  'io/table.c',
  'io/text.c',
  'io/yaml_tree.c',
  'io/yaml_values.c',
  'scene/obstacles.c',
  'scene/paths.c',
  'scene/scene.c',
  'scene/search_keys.c',
  'scene/stage.c',
  'scene/write.c',
  'import/image.c',
  'import/load.c',
  'import/moving_ai.c',
  'import/netpbm.c',
  'import/png.c',
  'import/queries.c',
  'import/query_table.c',
  'import/ros.c',
  'import/scenario.c',
  'import/scene_file.c',
  'import/scene_items.c',
  'import/unity_colliders.c',
  'import/unity_damage.c',
  'import/unity_parse.c',
  'import/unity_prefabs.c',
  'import/unity_project.c',
  'import/unity_properties.c',
  'import/unity_scene.c',
  'export/canvas.c',
  'export/export.c',
  'export/field.c',
  'export/grid.c',
  'export/report.c',
  'export/report_page.c',
  'export/svg.c',
  'export/walks.c',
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

yaml_dep = dependency('yaml-0.1', required: get_option('scene'))
stb_dep = dependency('stb', required: get_option('scene'), include_type: 'system')
cglm_dep = dependency('cglm', required: get_option('scene'), include_type: 'system')
if not (yaml_dep.found() and stb_dep.found() and cglm_dep.found())
  subdir_done()
endif
# Only cglm's inline functions are used.
scene_deps = [yaml_dep, stb_dep, cglm_dep.partial_dependency(compile_args: true, includes: true)]

libnavgrid_scene = library('navgrid-scene', base_sources, scene_sources,
  include_directories: private_include, dependencies: [navgrid_dep, scene_deps], c_args: export_args,
  gnu_symbol_visibility: 'hidden', version: meson.project_version(), install: true, install_rpath: program_rpath)
navgrid_scene_dep = declare_dependency(link_with: libnavgrid_scene, dependencies: navgrid_dep)
meson.override_dependency('navgrid-scene', navgrid_scene_dep)
# Spelt out, because Meson would add cglm's library to static links, which need none and may find none.
pkgconfig.generate(name: 'navgrid-scene', description: 'Scene files, imports and exports for navgrid',
  libraries: ['-L${libdir}', '-lnavgrid-scene'], requires: libnavgrid, requires_private: ['yaml-0.1', 'stb'])

foreach header : scene_headers
  install_headers('include/navgrid' / header, subdir: 'navgrid')
endforeach
