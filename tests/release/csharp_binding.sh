#!/bin/sh
# Usage: csharp_binding.sh LIBRARY BINDING TESTS
set -eu
command -v mcs >/dev/null && command -v mono >/dev/null || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp "$1" "$work/libnavgrid.so"
mcs -warnaserror -target:library -out:"$work/plain.dll" "$2"
mcs -warnaserror -optimize -define:UNITY_5_3_OR_NEWER -out:"$work/tests.exe" "$2" "$3"
cd "$work"
mono tests.exe
