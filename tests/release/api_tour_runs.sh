#!/bin/sh
# Usage: api_tour_runs.sh PAGE INCLUDE_FOLDER SCENE_LIBRARY CORE_LIBRARY COMPILER...
# Runs the C blocks of a page as the body of one program.
set -eu
page=$1 include=$2 scene=$(realpath "$3") core=$(realpath "$4")
shift 4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >tour.c <<END
#include <navgrid/export.h>
#include <navgrid/navgrid.h>
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#define check(call) assert((call) == NG_OK || !puts(error.message))
int main(void) {
$(awk '/^```/ { inside = $0 == "```c"; if (inside) print "#line", NR + 1, "\"" FILENAME "\""; next } inside' "$page")
}
END
"$@" -std=c11 -Wall -Wextra -Werror -I"$include" tour.c "$scene" "$core" -Wl,-rpath,"${core%/*}" -o tour
./tour
[ -s paths.svg ]
