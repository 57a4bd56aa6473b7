# .ci/fuzz links and runs these. Any other build only knows how to compile them, for the linters.
shell = find_program('sh', required: false)
if host_machine.system() != 'linux' or not shell.found()
  subdir_done()
endif

fuzz_sources = run_command(shell, '-c', 'cd "$0" && ls fuzz_*.c', meson.current_source_dir(), check: true).stdout().split()
fuzz_args = ['-DFIXTURES="@0@"'.format(meson.current_source_dir() / '..' / 'scene' / 'fixtures')]
fuzz_support = static_library('fuzz-support', 'support.c', 'api_units.c', '../scene/sandbox.c',
  c_args: fuzz_args, include_directories: private_include, build_by_default: false)

if '-fsanitize=fuzzer-no-link' not in get_option('c_args')
  static_library('fuzz-targets', fuzz_sources, include_directories: private_include, build_by_default: false)
  subdir_done()
endif

fuzzers = []
foreach source : fuzz_sources
  fuzzers += executable(fs.stem(source), source, include_directories: private_include,
    link_whole: fuzz_support, dependencies: navgrid_scene_dep,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=ng_source_read_beside'])
endforeach
alias_target('fuzzers', fuzzers)
