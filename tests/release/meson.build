include_folder = meson.project_source_root() / 'src/include'
with_declarations = {'PYTHONPATH': meson.project_source_root() / 'src/bindings'}
library_kind = get_option('default_library')
# Instrumented libraries export their runtime's symbols, and cannot be loaded by an ordinary Mono or Python.
is_plain_elf = (host_machine.system() == 'linux' and not meson.is_cross_build() and
  get_option('b_sanitize') == 'none' and not get_option('b_coverage'))

foreach name : ['world_hash', 'crowd_hash', 'save_hash']
  test(name, executable(name, name + '.c', dependencies: navgrid_dep), suite: 'release', timeout: 120)
endforeach

if is_variable('navgrid_scene_dep')
  test('file_names', executable('file_names', 'file_names.c', dependencies: navgrid_scene_dep),
    workdir: meson.current_build_dir(), suite: 'release')
endif

test('released_client', executable('released_client', 'released_client.c', link_with: libnavgrid, dependencies: libm),
  suite: 'release')
test('api_breaks', find_program('api_breaks.py'), args: [include_folder, cc.cmd_array()], env: with_declarations,
  suite: 'release')

stand_alone = find_program('headers_stand_alone.sh')
test('headers_stand_alone_in_c', stand_alone,
  args: [include_folder, cc.cmd_array(), '-xc', '-std=c11'], suite: 'release')
cxx = find_program('c++', 'clang++', required: false, native: true)
if cxx.found()
  test('headers_stand_alone_in_cpp', stand_alone,
    args: [include_folder, cxx.full_path(), '-xc++', '-std=c++11'], suite: 'release')
endif

if not is_plain_elf
  subdir_done()
endif

libraries = {'core': [libnavgrid, core_headers]}
if is_variable('navgrid_scene_dep')
  libraries += {'scene': [libnavgrid_scene, scene_headers]}
endif
foreach name, parts : libraries
  headers = []
  foreach header : parts[1]
    headers += include_folder / 'navgrid' / header
  endforeach
  built = (library_kind == 'both' ? {'shared': parts[0].get_shared_lib(), 'static': parts[0].get_static_lib()}
                                  : {library_kind: parts[0]})
  foreach kind, file : built
    test('@0@_@1@_exports_match_headers'.format(kind, name), find_program('exports_match_headers.py'),
      args: ['nm', file, headers], env: with_declarations, suite: 'release')
  endforeach
endforeach

if library_kind == 'static'
  subdir_done()
endif

docs = meson.project_source_root() / 'docs'
if is_variable('navgrid_scene_dep')
  test('api_tour_runs', find_program('api_tour_runs.sh'),
    args: [docs / 'api.md', include_folder, libnavgrid_scene, libnavgrid, cc.cmd_array()], suite: 'release')
endif
