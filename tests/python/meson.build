pytest = find_program('pytest-3', 'pytest', required: false)
if pytest.found()
  test('python', pytest, args: ['-q', '-p', 'no:cacheprovider', meson.current_source_dir()],
    env: {'PYTHONPATH': meson.project_build_root() / 'src/bindings/python', 'NAVGRID': navgrid_program.full_path()},
    depends: [python_package, navgrid_program], suite: 'python', timeout: 180)
endif
