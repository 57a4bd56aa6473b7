cmocka_dep = dependency('cmocka', required: get_option('tests'))
if get_option('tests').disabled()
  subdir_done()
endif

folders = ['examples', 'release']
if cmocka_dep.found()
  folders += ['core', 'bench']
  folders += is_variable('navgrid_scene_dep') ? ['scene', 'fuzz'] : []
  folders += is_variable('navgrid_view') ? ['viewer'] : []
endif
foreach folder : folders
  if fs.exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
