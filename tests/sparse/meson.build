sparse_fixture = static_library('sparse-fixture', 'twin.c',
  include_directories: private_include, dependencies: cmocka_dep)

foreach name : ['queries', 'tiles', 'walkers', 'threads']
  test('sparse_' + name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: [sparse_fixture, navmesh_fixture, units_fixture, ground_fixture, core_fixture],
      include_directories: private_include, dependencies: [cmocka_dep, libm, dependency('threads')]),
    suite: 'sparse', timeout: 600)
endforeach
