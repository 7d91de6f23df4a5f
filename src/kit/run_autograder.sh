#!/bin/sh
# Gradescope runs this as /autograder/run_autograder, once for each submission.
cd "$(dirname "$0")" || exit
scratch=$(mktemp -d) || exit
# In a folder of its own, the upload is one student's, however many files it has.
mkdir -p "$scratch/class" results
cp -R submission "$scratch/class/Your submission"
source/testplan grade "$scratch/class" --out "$scratch/marks" FLAGS &&
    cp "$scratch"/marks/gradescope/*/results.json results/results.json ||
    echo '{"score": 0, "output": "This upload could not be marked. Check that it holds your source files. If it does, a person will mark it."}' > results/results.json
rm -rf "$scratch"
