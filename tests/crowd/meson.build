crowd_fixture = static_library('crowd-fixture', 'arrivals.c', 'halls.c', 'throng.c', include_directories: private_include, dependencies: cmocka_dep)

foreach name : ['layouts', 'bodies', 'at_random', 'arriving', 'gates', 'manners', 'planning', 'calls', 'saving']
  test('crowd_' + name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: [crowd_fixture, units_fixture, ground_fixture, core_fixture],
      c_args: '-DSAMPLES="@0@"'.format(samples), include_directories: private_include, dependencies: [cmocka_dep, libm]),
    suite: 'crowd', timeout: 600)
endforeach
