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
viewer_logic_deps = [cli_common_dep, libm, cglm_dep.partial_dependency(compile_args: true, includes: true),
  xxhash_dep.partial_dependency(compile_args: true, includes: true)]
viewer_logic = static_library('viewer-logic',
  'input/actions.c', 'input/dragging.c', 'input/mouse.c',
  'model/command.c', 'model/cut.c', 'model/dialog.c', 'model/edits.c', 'model/files.c', 'model/playback.c', 'model/update.c',
  'model/brush.c', 'model/building.c', 'model/editing.c', 'model/outliner.c', 'model/roaming.c', 'model/selection.c',
  'model/sketch.c', 'model/viewer.c', 'model/wording.c',
  'model/picture/cells.c', 'model/picture/framing.c', 'model/picture/legend.c', 'model/picture/links.c',
  'model/picture/polygons.c',
  'model/picture/bodies.c', 'model/picture/gizmo.c', 'model/picture/markers.c',
  'model/picture/obstacles.c', 'model/picture/overlays.c', 'model/picture/walls.c',
  'model/cells/floor_list.c', 'model/cells/floor_reader.c', 'model/cells/floor_table.c',
  'model/cells/floor_tints.c',
  'model/ui/question.c', 'model/ui/state.c',
  'model/scene/document.c', 'model/scene/ground.c',
  'model/scene/routes.c', 'model/scene/scene_file.c', 'model/scene/timeline.c',
  'model/shapes/batch.c', 'model/shapes/camera.c', 'model/shapes/detail.c',
  'model/shapes/models.c', 'model/shapes/palette.c',
  'model/shapes/picking.c', 'model/shapes/shape_table.c',
  dependencies: viewer_logic_deps)
viewer_logic_dep = declare_dependency(link_with: viewer_logic, dependencies: viewer_logic_deps)

gl_loader_files = custom_target('gl-loader', output: ['gl.c', 'gl.h', 'khrplatform.h'],
  command: [find_program('generate_glad.py'), glad, '@OUTDIR@'])
gl_loader = static_library('gl-loader', gl_loader_files, override_options: ['warning_level=0', 'werror=false'])

shader_files = []
foreach name : ['cells.glsl', 'common.glsl', 'grid.frag', 'grid.vert', 'ground.frag', 'shadow.frag', 'shape.frag',
                'shape.vert', 'sky.frag', 'sky.vert']
  shader_files += files('../../shaders' / name)
endforeach
embedded_shaders = custom_target('embedded-shaders', input: shader_files, output: 'embedded_shaders.h',
  command: [find_program('embed_shaders.py'), '@OUTPUT@', '@INPUT@'])

navgrid_view = executable('navgrid-view',
  'main.c', 'window.c', 'input/events.c',
  'panel/gui.cpp', 'panel/panel.cpp', 'panel/path_tab.cpp',
  'panel/scene_sections.cpp', 'panel/view_text.cpp', 'panel/widgets.cpp',
  'draw/cell_textures.c', 'draw/display.c', 'draw/meshes.c', 'draw/model_buffers.c', 'draw/passes.c',
  'draw/programs.c', 'draw/renderer.c', 'draw/targets.c',
  embedded_shaders, gl_loader_files[1],
  link_with: gl_loader,
  dependencies: [viewer_logic_dep, sdl_dep, imgui_dep, stb_dep, cc.find_library('dl', required: false)],
  install: true, install_rpath: program_rpath)
install_subdir('../../scenes', install_dir: get_option('datadir') / 'navgrid')
