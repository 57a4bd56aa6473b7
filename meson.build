project('navgrid', 'c',
  version: '1.2.0',
  meson_version: '>= 0.61',
  default_options: ['buildtype=release', 'c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'default_library=both'])

fs = import('fs')
cc = meson.get_compiler('c')

# Fused multiply-adds would round differently from one processor to the next, and so change paths. So would MinGW's own
# sqrt, which is called only to set errno.
add_project_arguments(cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math'),
  '-D_XOPEN_SOURCE=700', language: 'c')
add_project_arguments(
  cc.get_supported_arguments('-Wshadow', '-Wmissing-prototypes', '-Wstrict-prototypes', '-Wvla'),
  language: 'c')
# So would the x87's wider registers.
if host_machine.cpu_family() == 'x86' and cc.get_argument_syntax() == 'gcc'
  add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
endif
if host_machine.system() == 'windows'
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', '-D_CRT_SECURE_NO_WARNINGS', language: 'c')
endif

if get_option('debug')
  add_project_arguments('-DNG_CHECKS_INVARIANTS', language: 'c')
endif

if cc.has_function('_Fork', prefix: '#define _GNU_SOURCE\n#include <unistd.h>')
  add_project_arguments('-DNG_HAS_FORK_WITHOUT_HANDLERS', language: 'c')
endif

has_tests = not meson.is_subproject() and not get_option('tests').disabled()
installs_libraries = not get_option('python_wheel')
program_rpath = get_option('prefix') / get_option('libdir')

subdir('src')
if is_variable('navgrid_scene_dep') and (get_option('python_wheel') or has_tests)
  subdir('src/bindings/python/navgrid')
endif
if is_variable('navgrid_scene_dep') and installs_libraries
  subdir('src/cli')
  subdir('src/viewer')
endif
if has_tests
  subdir('tests')
endif
