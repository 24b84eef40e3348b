#!/bin/sh
# Prints this checkout's version: 1.2.3 at the tag v1.2.3, and 1.2.3+4.gabcdef0 four commits later.
set -eu
described=$(git describe --tags --long --match 'v[0-9]*' 2>/dev/null) ||
  described=v0.0.0-$(git rev-list --count HEAD 2>/dev/null)-g$(git rev-parse --short HEAD 2>/dev/null) ||
  described=v0.0.0
echo "$described" | sed -E 's/^v//; s/-0-g[0-9a-f]+$//; s/-([0-9]+)-(g[0-9a-f]+)$/+\1.\2/'
