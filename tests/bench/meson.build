libtcod_dep = dependency('libtcod', required: false, include_type: 'system')
benchmark('library',
  executable('navgrid-bench', 'courses.c', 'edits.c', 'geometry.c', 'judge.c', 'layouts.c', 'main.c',
    'measure.c', 'moving_ai.c', 'replanning.c',
    'rivals.c', 'searches.c', 'walkers.c',
    c_args: libtcod_dep.found() ? '-DHAVE_LIBTCOD' : [], dependencies: [navgrid_scene_dep, libtcod_dep]),
  timeout: 0)
benchmark('command line', find_program('command_line.py'), args: navgrid_program, timeout: 0)
