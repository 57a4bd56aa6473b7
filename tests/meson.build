cmocka_dep = dependency('cmocka', required: get_option('tests'))
if not cmocka_dep.found()
  subdir_done()
endif

if is_variable('navgrid_view') and fs.exists('viewer/meson.build')
  subdir('viewer')
endif
