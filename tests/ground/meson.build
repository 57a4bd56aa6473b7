ground_fixture = static_library('ground-fixture', 'judge.c', 'level.c', 'model.c', 'plain_floors.c', 'sites.c', 'truth.c',
  include_directories: private_include, dependencies: cmocka_dep)

foreach name : ['promises', 'storeys', 'edits', 'passages', 'faults', 'triangles', 'walkers', 'ends', 'costs', 'meshes',
                'barriers']
  test('ground_' + name,
    executable('test_' + name, 'test_' + name + '.c', link_with: [ground_fixture, core_fixture],
      include_directories: private_include, dependencies: [cmocka_dep, libm]),
    suite: 'ground', timeout: 600)
endforeach
