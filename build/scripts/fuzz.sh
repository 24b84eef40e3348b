#!/bin/sh
# Runs every fuzz target for a time such as 20s. An input that fails is saved under its package's testdata.
set -eu
status=0
for file in backend/*/fuzz_test.go; do
  for target in $(sed -n 's/^func \(Fuzz[A-Za-z]*\).*/\1/p' "$file"); do
    echo "$target"
    go test "./$(dirname "$file")" -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 5s || status=1
  done
done
exit $status
