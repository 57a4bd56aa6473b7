pkgconfig = import('pkgconfig')

public_include = include_directories('include')
private_include = include_directories('.', 'include')
libm = cc.find_library('m', required: false)
# On Windows the mark that exports a function would also export it from a program that links the static library.
export_args = get_option('default_library') == 'static' ? [] : ['-DNG_EXPORTS']

subdir('core')
libnavgrid = library('navgrid', base_sources, core_sources,
  include_directories: private_include, dependencies: libm,
  # GCC would clear small structs with an instruction that is slow to start.
  c_args: [export_args, cc.get_supported_arguments('-mstringop-strategy=libcall')],
  gnu_symbol_visibility: 'hidden', version: meson.project_version(), install: installs_libraries)
navgrid_dep = declare_dependency(link_with: libnavgrid, include_directories: public_include, dependencies: libm)
meson.override_dependency('navgrid', navgrid_dep)

core_headers = [
  'barrier.h',
  'base.h',
  'crowd.h',
  'debug.h',
  'field.h',
  'grid.h',
  'ground.h',
  'link.h',
  'mesh.h',
  'navgrid.h',
  'navmesh.h',
  'sparse.h',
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
  libraries: ['-L${libdir}', '-lnavgrid-scene'], requires: libnavgrid,
  requires_private: scene_packages + [qhull_package], libraries_private: scene_libraries)

foreach header : scene_headers
  install_headers('include/navgrid' / header, subdir: 'navgrid')
endforeach
