# What libnavgrid-scene is made of.
yaml_dep = dependency('yaml-0.1', required: get_option('scene'))
stb_dep = dependency('stb', required: get_option('scene'), include_type: 'system')
cglm_dep = dependency('cglm', required: get_option('scene'), include_type: 'system')
if not (yaml_dep.found() and stb_dep.found() and cglm_dep.found())
  subdir_done()
endif
# Only cglm's inline functions are used.
scene_deps = [yaml_dep, stb_dep, cglm_dep.partial_dependency(compile_args: true, includes: true)]
scene_packages = ['yaml-0.1', 'stb']

scene_sources = files(
  '../io/files.c',
  '../io/lines.c',
  '../io/numbers.c',
  '../io/output.c',
  '../io/source.c',
  '../io/table.c',
  '../io/text.c',
  '../io/yaml_tree.c',
  '../io/yaml_values.c',
  'obstacles.c',
  'paths.c',
  'scene.c',
  'search_keys.c',
  'stage.c',
  'write.c',
  '../import/image.c',
  '../import/load.c',
  '../import/moving_ai.c',
  '../import/netpbm.c',
  '../import/png.c',
  '../import/queries.c',
  '../import/query_table.c',
  '../import/ros.c',
  '../import/scenario.c',
  '../import/scene_file.c',
  '../import/scene_items.c',
  '../import/unity_colliders.c',
  '../import/unity_damage.c',
  '../import/unity_parse.c',
  '../import/unity_prefabs.c',
  '../import/unity_project.c',
  '../import/unity_properties.c',
  '../import/unity_scene.c',
  '../export/canvas.c',
  '../export/export.c',
  '../export/field.c',
  '../export/grid.c',
  '../export/report.c',
  '../export/report_page.c',
  '../export/svg.c',
  '../export/walks.c',
)
