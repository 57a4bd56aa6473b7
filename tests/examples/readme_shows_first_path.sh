#!/bin/sh
# The first C block of the README is the marked part of first_path.c, less its indent.
set -eu
readme=$1 example=$2

shown=$(awk '/^```c$/ && !inside { inside = 1; next } inside && /^```/ { exit } inside' "$readme")
compiled=$(awk '/\/\* end \*\// { exit } inside { sub(/^    /, ""); print } /\/\* begin \*\// { inside = 1 }' \
    "$example")
[ -n "$compiled" ] && [ "$shown" = "$compiled" ] && exit 0
printf 'The first C block of %s should be:\n%s\n' "$readme" "$compiled"
exit 1
