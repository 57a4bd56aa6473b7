viewer_fixture = static_library('viewer-fixture', 'fixture.c', dependencies: [viewer_logic_dep, cmocka_dep])
foreach name : ['camera', 'editing', 'files', 'legend', 'picking', 'playback', 'random_use']
  test('viewer ' + name, executable('test-viewer-' + name, 'test_' + name + '.c',
    link_with: viewer_fixture, dependencies: [viewer_logic_dep, cmocka_dep]), suite: 'viewer')
endforeach

test('viewer screenshot', find_program('screenshot.py'), args: [navgrid_program, navgrid_view],
  suite: 'viewer', timeout: 120)
test('viewer window', find_program('window.py'), args: [navgrid_program, navgrid_view],
  suite: 'window', timeout: 180)

benchmark('viewer', executable('bench-viewer', 'bench_frame.c', dependencies: viewer_logic_dep), timeout: 120)
