bench_sources = files('cliffs.c', 'congestion.c',
 'courses.c', 'crowds.c', 'edits.c', 'game_worlds.c', 'games.c', 'geometry.c', 'ground.c',
  'judge.c', 'layouts.c', 'levels.c', 'main.c', 'measure.c', 'moving_ai.c', 'open_world.c', 'replanning.c',
  'rivals.c', 'searches.c', 'units.c', 'walkers.c') + land_source
bench_deps = [navgrid_scene_dep, dependency('threads')]

libtcod_dep = dependency('libtcod', required: false, include_type: 'system')
if libtcod_dep.found()
  bench_deps += declare_dependency(compile_args: '-DHAVE_LIBTCOD', dependencies: libtcod_dep)
endif

# Debian's librecast-dev has no pkg-config file.
if add_languages('cpp', required: false, native: false)
  bench_cpp = meson.get_compiler('cpp')
  recast_dep = bench_cpp.find_library('Recast', has_headers: 'recastnavigation/Recast.h', required: false)
  detour_dep = bench_cpp.find_library('Detour', has_headers: 'recastnavigation/DetourNavMesh.h', required: false)
  if recast_dep.found() and detour_dep.found()
    bench_sources += files('detour.cpp')
    bench_deps += declare_dependency(compile_args: '-DHAVE_DETOUR', dependencies: [recast_dep, detour_dep])
  endif
endif

benchmark('library', executable('navgrid-bench', bench_sources, dependencies: bench_deps), timeout: 0)
benchmark('command line', find_program('command_line.py'), args: navgrid_program, timeout: 0)
