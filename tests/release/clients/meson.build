# Somebody else's project, which .ci/install builds with navgrid as a subproject.
project('game', 'c', 'cpp', default_options: ['warning_level=3', 'werror=true'])

rpath = get_option('prefix') / get_option('libdir')
executable('game', 'first_path.c', dependencies: dependency('navgrid'), install: true, install_rpath: rpath)
executable('editor', 'scene_client.cpp', dependencies: dependency('navgrid-scene'), install: true, install_rpath: rpath)
