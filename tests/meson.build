cmocka_dep = dependency('cmocka', required: get_option('tests'))

subdir('examples')
subdir('release')
if is_variable('navgrid_scene_dep') and host_machine.system() != 'windows'
  subdir('bench')
endif
if is_plain_elf and library_kind != 'static'
  subdir('csharp')
endif
if is_variable('python_package') and is_plain_elf
  subdir('python')
endif
if not cmocka_dep.found()
  subdir_done()
endif

subdir('core')
subdir('ground')
subdir('units')
subdir('navmesh')
subdir('crowd')
subdir('sparse')
if is_variable('navgrid_scene_dep')
  subdir('scene')
  subdir('fuzz')
endif
if is_variable('navgrid_view')
  subdir('viewer')
endif
