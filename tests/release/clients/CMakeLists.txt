# Somebody else's project, which .ci/install builds against an installed navgrid.
cmake_minimum_required(VERSION 3.16)
project(game C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(NAVGRID REQUIRED IMPORTED_TARGET navgrid)

add_executable(game first_path.c)
if(LINK STREQUAL "static")
  target_include_directories(game PRIVATE ${NAVGRID_STATIC_INCLUDE_DIRS})
  target_link_libraries(game PRIVATE -static ${NAVGRID_STATIC_LDFLAGS})
else()
  target_link_libraries(game PRIVATE PkgConfig::NAVGRID)
endif()
