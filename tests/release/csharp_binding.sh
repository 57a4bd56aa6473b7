#!/bin/sh
# Usage: csharp_binding.sh LIBRARY BINDING TESTS PAGE
# Runs the binding's tests as Unity would compile it, and the page's example as any other project would.
set -eu
command -v mcs >/dev/null && command -v mono >/dev/null || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat >"$work/Example.cs" <<END
using System;
using Navgrid;
class Example { static void Main() {
$(awk '/^```/ { inside = $0 == "```csharp"; next } inside' "$4")
} }
END
cp "$1" "$work/libnavgrid.so"
mcs -warnaserror -optimize -define:UNITY_5_3_OR_NEWER -out:"$work/tests.exe" "$2" "$3"
mcs -warnaserror -out:"$work/example.exe" "$2" "$work/Example.cs"
cd "$work"
mono tests.exe
mono example.exe >example.txt
grep points example.txt
