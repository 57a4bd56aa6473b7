# The build folder gets the whole package too, so that the tests import it from there.
is_wheel = get_option('python_wheel')
package_folder = 'navgrid'
if is_wheel
  package_folder = import('python').find_installation().get_install_dir(pure: false, subdir: 'navgrid')
endif

python_library = shared_module('navgrid-python', '../loops.c',
  objects: [libnavgrid.extract_all_objects(recursive: false), libnavgrid_scene.extract_objects(scene_sources)],
  include_directories: private_include, dependencies: [libm, scene_deps], c_args: export_args,
  gnu_symbol_visibility: 'hidden', install: is_wheel, install_dir: package_folder)

python_headers = []
foreach name : ['base', 'world', 'grid', 'path', 'search', 'field', 'link', 'mesh', 'ground', 'questions', 'barrier',
                'navmesh', 'walker', 'crowd', 'sparse', 'save', 'debug', 'output', 'scene', 'stage', 'export']
  python_headers += files('../../../include/navgrid' / name + '.h')
endforeach
python_package = [
  python_library,
  custom_target('python-declarations', input: [python_headers, '../loops.h'], output: '_c.py',
    command: [find_program('../../declare_python.py'), '@OUTPUT@', fs.name(python_library.full_path()), '@INPUT@'],
    depend_files: '../../declarations.py', build_by_default: true, install: is_wheel, install_dir: package_folder),
]

foreach name : ['__init__.py', '_arrays.py', '_c.pyi', '_calls.py', '_gate.py', '_home.py', '_layers.py',
                '_drawing.py', '_scope.py', '_space.py', 'agent.py', 'crowd.py', 'errors.py', 'field.py', 'grid.py',
                'mesh.py', 'options.py', 'path.py', 'py.typed', 'questions.py', 'scene.py', 'shapes.py', 'tiles.py',
                'walker.py', 'world.py']
  configure_file(input: name, output: name, copy: true)
  if is_wheel
    install_data(name, install_dir: package_folder)
  endif
endforeach
