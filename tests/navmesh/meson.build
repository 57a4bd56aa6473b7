navmesh_fixture = static_library('navmesh-fixture', 'course.c',
  include_directories: private_include, dependencies: cmocka_dep)

foreach name : ['lines', 'polygons', 'filters']
  test('navmesh_' + name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: [navmesh_fixture, units_fixture, ground_fixture, core_fixture],
      include_directories: private_include, dependencies: [cmocka_dep, libm]),
    suite: 'navmesh', timeout: 600)
endforeach
