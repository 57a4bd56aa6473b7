viewer_fixture = static_library('viewer-fixture', 'fixture.c', dependencies: [viewer_logic_dep, cmocka_dep])
foreach name : ['building', 'camera', 'crowds', 'editing', 'files', 'gizmo', 'ground', 'legend', 'links', 'models',
                'picking', 'playback', 'random_use']
  test('viewer ' + name, executable('test-viewer-' + name, 'test_' + name + '.c',
    link_with: viewer_fixture, dependencies: [viewer_logic_dep, cmocka_dep]), suite: 'viewer', timeout: 300)
endforeach

# Mesa and D-Bus leak, and are unloaded before the report, so no suppression can name them. The tests above check the
# viewer's own memory.
with_drivers = {'LSAN_OPTIONS': 'detect_leaks=0'}
test('viewer screenshot', find_program('screenshot.py'), args: [navgrid_program, navgrid_view],
  env: with_drivers, suite: 'viewer', timeout: 120)
test('viewer window', find_program('window.py'), args: [navgrid_program, navgrid_view],
  env: with_drivers, suite: 'window', timeout: 180)

benchmark('viewer', executable('bench-viewer', 'bench_frame.c', dependencies: viewer_logic_dep), timeout: 120)
