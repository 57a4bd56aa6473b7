foreach name, needs : {'first_path': [], 'strategy': [], 'batch_threads': dependency('threads')}
  test(name, executable(name, name + '.c', dependencies: [navgrid_dep, needs]), suite: 'examples', timeout: 120)
endforeach

test('readme_shows_first_path', find_program('readme_shows_first_path.sh'),
  args: [meson.project_source_root() / 'README.md', files('first_path.c')], suite: 'examples')
