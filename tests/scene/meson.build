if host_machine.system() == 'windows'
  subdir_done()
endif

scene_support = static_library('scene-support', 'meshes.c', 'sandbox.c', 'support.c', 'unity_maker.c',
  c_args: '-DFIXTURES="@0@"'.format(meson.current_source_dir() / 'fixtures'),
  dependencies: [cmocka_dep, navgrid_scene_dep])

# A locale with a decimal comma is seldom installed, but one can be made from the system's definitions.
scene_env = environment()
scene_needs = []
localedef = find_program('localedef', required: false)
if localedef.found() and fs.exists('/usr/share/i18n/locales/de_DE') and not meson.is_cross_build()
  scene_needs += custom_target('comma-locale', output: 'de_DE',
    command: [localedef, '--no-archive', '-f', 'ISO-8859-1', '-i', 'de_DE', '@OUTPUT@'])
  scene_env.set('LOCPATH', meson.current_build_dir())
endif

# A sanitizer's malloc has locks that a child process may find taken by another thread.
thread_args = '-DFORKS_BESIDE_THREADS=@0@'.format((get_option('b_sanitize') == 'none').to_int())

scene_tests = ['baked', 'crowds', 'editing', 'exports', 'ground', 'images', 'links', 'memory', 'mesh_scenes',
  'mistaken_inputs', 'navmesh', 'obj', 'paint', 'rasters', 'scene_files', 'stage', 'tables', 'text', 'unity',
  'unity_levels', 'unity_meshes', 'unity_navigation', 'models', 'model_poses', 'damaged_models']
foreach name : scene_tests
  test('scene-' + name,
    executable('test_' + name, 'test_' + name + '.c', name == 'text' ? '../../src/scene/io/spelling.c' : [],
      link_with: scene_support, include_directories: private_include,
      c_args: ['-DHAS_CODECS=@0@'.format(has_codecs.to_int()), thread_args],
      dependencies: [cmocka_dep, navgrid_scene_dep, png_dep, jpeg_dep, dependency('threads')]),
    suite: 'scene', env: scene_env, depends: scene_needs, timeout: 120)
endforeach
test('scene-child',
  executable('test_child', 'test_child.c', objects: libnavgrid_scene.extract_objects(child_source),
    include_directories: private_include, c_args: thread_args, dependencies: [cmocka_dep, dependency('threads')]),
  suite: 'scene')

if not meson.is_cross_build()
  test('scene-program', find_program('program.sh'), args: navgrid_program, suite: 'scene', timeout: 120)
endif
