# These link the library's own objects, to reach the switches between its portable and vector code.
core_fixture = static_library('core-fixture', 'fixture.c', 'plain_grid.c', 'plain_shapes.c',
  objects: libnavgrid.extract_all_objects(recursive: true),
  include_directories: private_include, dependencies: cmocka_dep)

foreach name : ['smoothing', 'edits', 'search', 'mapper', 'walkers', 'walkers_at_random', 'ends', 'fields', 'faults',
                'effort', 'lines', 'stack']
  test(name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: core_fixture, include_directories: private_include, dependencies: [cmocka_dep, libm]),
    suite: 'core', timeout: 600)
endforeach
