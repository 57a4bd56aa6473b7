#!/bin/sh
# Usage: headers_stand_alone.sh INCLUDE_FOLDER COMPILER [FLAG...]
# Each public header compiles alone and twice over, without a warning or implicit padding.
set -eu
include=$1
shift
for header in "$include"/navgrid/*.h; do
    printf '#include <navgrid/%s>\n' "${header##*/}" "${header##*/}" |
        "$@" -I"$include" -Wall -Wextra -Wpedantic -Wpadded -Werror -fsyntax-only -
done
