units_fixture = static_library('units-fixture', 'arena.c', 'twin.c',
  include_directories: private_include, dependencies: cmocka_dep)
samples = meson.current_source_dir() / '..' / 'scene' / 'fixtures' / 'save'

foreach name : ['links', 'ends', 'casts', 'walkers', 'reading', 'saving']
  test('units_' + name,
    executable('test_' + name, 'test_' + name + '.c', link_with: [units_fixture, ground_fixture, core_fixture],
      c_args: '-DSAMPLES="@0@"'.format(samples), include_directories: private_include, dependencies: [cmocka_dep, libm]),
    suite: 'units', timeout: 600)
endforeach
