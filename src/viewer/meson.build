wanted = get_option('viewer')
if wanted.disabled() or not add_languages('cpp', required: wanted, native: false)
  subdir_done()
endif
sdl_dep = dependency('sdl2', version: '>= 2.0.16', required: wanted, include_type: 'system')
imgui_dep = dependency('imgui', required: wanted, include_type: 'system')
glad = find_program('glad', required: wanted)
if not (sdl_dep.found() and imgui_dep.found() and glad.found())
  subdir_done()
endif

# All that needs neither SDL nor OpenGL, so that tests and the benchmark can link it.
viewer_logic_deps = [cli_common_dep, libm, cglm_dep.partial_dependency(compile_args: true, includes: true)]
viewer_logic = static_library('viewer-logic',
  'actions.c', 'batch.c', 'camera.c', 'cells.c', 'dialog.c', 'edits.c', 'files.c', 'framing.c', 'history.c',
  'legend.c', 'markers.c', 'obstacles.c', 'overlays.c', 'palette.c', 'picking.c', 'pointer.c', 'routes.c', 'timeline.c',
  'viewer.c', 'walls.c', 'wording.c',
  dependencies: viewer_logic_deps)
viewer_logic_dep = declare_dependency(link_with: viewer_logic, include_directories: '.',
  dependencies: viewer_logic_deps)

gl_loader_files = custom_target('gl-loader', output: ['gl.c', 'gl.h', 'khrplatform.h'],
  command: [find_program('generate_glad.py'), glad, '@OUTDIR@'])
gl_loader = static_library('gl-loader', gl_loader_files, override_options: ['warning_level=0', 'werror=false'])

shader_files = []
foreach name : ['common.glsl', 'grid.frag', 'grid.vert', 'shadow.frag', 'shape.frag', 'shape.vert', 'sky.frag',
                'sky.vert']
  shader_files += files('../../shaders' / name)
endforeach
embedded_shaders = custom_target('embedded-shaders', input: shader_files, output: 'embedded_shaders.h',
  command: [find_program('embed_shaders.py'), '@OUTPUT@', '@INPUT@'])

navgrid_view = executable('navgrid-view',
  'display.c', 'main.c', 'meshes.c', 'programs.c', 'renderer.c', 'targets.c', 'window.c',
  'gui.cpp', 'panel.cpp', 'panel_overlays.cpp', 'panel_scene.cpp', 'widgets.cpp',
  embedded_shaders, gl_loader_files[1],
  link_with: gl_loader,
  dependencies: [viewer_logic_dep, sdl_dep, imgui_dep, stb_dep, cc.find_library('dl', required: false)],
  install: true, install_rpath: program_rpath)
