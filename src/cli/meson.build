# The viewer takes the same flags, so it shares the code that reads them.
cli_common = static_library('cli-common', 'flags.c', 'help.c', 'input.c', 'parser.c', 'standing.c',
  '../scene/io/spelling.c', include_directories: '..', dependencies: navgrid_scene_dep)
cli_common_dep = declare_dependency(link_with: cli_common, include_directories: '..',
  dependencies: navgrid_scene_dep)

resources = []
if host_machine.system() == 'windows'
  resources = import('windows').compile_resources('navgrid.rc', depend_files: 'navgrid.manifest')
endif

navgrid_program = executable('navgrid', 'advice.c', 'batch.c', 'bench.c', 'bench_scene.c', 'job.c',
  'main.c',
  'pool.c', 'system.c', 'tiles.c', resources,
  dependencies: [cli_common_dep, dependency('threads')],
  install: true, install_rpath: program_rpath)
meson.override_find_program('navgrid', navgrid_program)

if not meson.is_cross_build()
  custom_target('man-page', output: 'navgrid.1', command: [navgrid_program, '--man'], capture: true, install: true,
    install_dir: get_option('mandir') / 'man1')
endif
