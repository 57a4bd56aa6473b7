# What libnavgrid-scene is made of.
scene_packages = ['yaml-0.1', 'libpng', 'libjpeg', 'stb', 'zlib', 'jansson', 'expat']
qhull_package = 'qhull_r'
# Only the inline functions of these are used.
header_packages = ['cglm', 'libxxhash']
found = {}
needed = []
foreach package : scene_packages + [qhull_package] + header_packages
  package_dep = dependency(package, required: get_option('scene'), include_type: 'system')
  if not package_dep.found()
    subdir_done()
  endif
  found += {package: package_dep}
  needed += package in header_packages ? package_dep.partial_dependency(compile_args: true, includes: true) : package_dep
endforeach
scene_deps = needed
png_dep = found['libpng']
jpeg_dep = found['libjpeg']
cglm_dep = found['cglm']
xxhash_dep = found['libxxhash']
stb_dep = found['stb']
zlib_dep = found['zlib']

child_source = files('io/child.c')
scene_sources = child_source + files(
  'bake.c',
  'events.c',
  'export/animation.c',
  'export/canvas.c',
  'export/cells.c',
  'export/export.c',
  'export/field.c',
  'export/grid.c',
  'export/key.c',
  'export/lettering.c',
  'export/navmesh.c',
  'export/raster.c',
  'export/report.c',
  'export/svg.c',
  'export/walks.c',
  'ground.c',
  'import/baked.c',
  'import/identify.c',
  'import/load.c',
  'import/loader.c',
  'import/mesh_file.c',
  'import/model/collada/collada.c',
  'import/model/collada/controllers.c',
  'import/model/collada/file.c',
  'import/model/fbx/fbx.c',
  'import/model/fbx/meshes.c',
  'import/model/fbx/objects.c',
  'import/model/fbx/records.c',
  'import/model/fbx/transforms.c',
  'import/model/gltf/accessors.c',
  'import/model/gltf/draco.c',
  'import/model/gltf/file.c',
  'import/model/gltf/gltf.c',
  'import/model/gltf/meshes.c',
  'import/model/hull.c',
  'import/model/instances.c',
  'import/model/level.c',
  'import/model/model.c',
  'import/model/obj.c',
  'import/model/parts.c',
  'import/model/placement.c',
  'import/model/ply.c',
  'import/model/polygon.c',
  'import/model/skip_list.c',
  'import/model/stl.c',
  'import/model/tangles.c',
  'import/model/triangles.c',
  'import/queries/queries.c',
  'import/queries/scenario.c',
  'import/queries/table.c',
  'import/raster/bmp.c',
  'import/raster/decoders.c',
  'import/raster/heightmap.c',
  'import/raster/image.c',
  'import/raster/jpeg.c',
  'import/raster/map.c',
  'import/raster/masks.c',
  'import/raster/moving_ai.c',
  'import/raster/netpbm.c',
  'import/raster/png.c',
  'import/raster/ros.c',
  'import/scene_file/inline_mesh.c',
  'import/scene_file/items.c',
  'import/scene_file/obstacle.c',
  'import/scene_file/reader.c',
  'import/scene_file/scene_file.c',
  'import/unity/binary.c',
  'import/unity/damage.c',
  'import/unity/level/areas.c',
  'import/unity/level/colliders.c',
  'import/unity/level/colliders_2d.c',
  'import/unity/level/composites.c',
  'import/unity/level/graph_world.c',
  'import/unity/level/graphs.c',
  'import/unity/level/hierarchy.c',
  'import/unity/level/links.c',
  'import/unity/level/mesh_colliders.c',
  'import/unity/level/navigation.c',
  'import/unity/level/notes.c',
  'import/unity/level/outlines.c',
  'import/unity/level/placing.c',
  'import/unity/level/regions.c',
  'import/unity/level/scripts.c',
  'import/unity/lists.c',
  'import/unity/meshes/assets.c',
  'import/unity/meshes/draft.c',
  'import/unity/meshes/embedded.c',
  'import/unity/meshes/models.c',
  'import/unity/meshes/terrain.c',
  'import/unity/parse.c',
  'import/unity/prefabs.c',
  'import/unity/project.c',
  'import/unity/properties.c',
  'import/unity/scene.c',
  'import/unity/settings.c',
  'io/files.c',
  'io/lines.c',
  'io/name_table.c',
  'io/numbers.c',
  'io/output.c',
  'io/source.c',
  'io/spelling.c',
  'io/system_posix.c',
  'io/system_windows.c',
  'io/table.c',
  'io/text.c',
  'io/xml.c',
  'io/yaml/json.c',
  'io/yaml/tree.c',
  'io/yaml/values.c',
  'links.c',
  'obstacles.c',
  'paint.c',
  'paths.c',
  'scene.c',
  'search_keys.c',
  'simulation.c',
  'stage.c',
  'troupe.c',
  'write.c',
)

# Draco runs in a child process, which needs fork.
models = get_option('models').require(host_machine.system() != 'windows',
  error_message: 'compressed glTF is not read on Windows')
# Only by pkg-config, because Meson would otherwise ask CMake, which may find the build machine's for a cross build.
draco_dep = dependency('draco', method: 'pkg-config', required: models, include_type: 'system')
meshopt_dep = cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h', required: models)
has_codecs = draco_dep.found() and meshopt_dep.found() and add_languages('cpp', native: false, required: models)
scene_libraries = []
if has_codecs
  scene_deps += [draco_dep, meshopt_dep]
  scene_packages += 'draco'
  scene_libraries += [meshopt_dep, host_machine.system() == 'darwin' ? '-lc++' : '-lstdc++']
  scene_sources += files('import/model/gltf/codecs.cpp')
else
  scene_sources += files('import/model/gltf/no_codecs.c')
  # A fully static program is then possible, and Qhull's static library has a name of its own.
  static_qhull_dep = dependency('qhullstatic_r', method: 'pkg-config', required: false)
  if static_qhull_dep.found()
    qhull_package = 'qhullstatic_r'
  endif
endif
