foreach name, needs : {'first_path': [], 'strategy': [], 'batch_threads': dependency('threads')}
  test(name, executable(name, name + '.c', dependencies: [navgrid_dep, needs]), suite: 'examples', timeout: 120)
endforeach

land_source = files('land.c')
if is_variable('navgrid_scene_dep')
  test('open_world', executable('open_world', 'open_world.c', land_source, dependencies: [navgrid_scene_dep, libm]),
    args: ['land.nav', '180'], workdir: meson.current_build_dir(), suite: 'examples', timeout: 120)
endif

test('readme_shows_first_path', find_program('readme_shows_first_path.sh'),
  args: [meson.project_source_root() / 'README.md', files('first_path.c')], suite: 'examples')
