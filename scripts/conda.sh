#!/bin/sh
# Installs a program from conda-forge in build/PROGRAM, unless it is on PATH. Usage: conda.sh PROGRAM
set -eu

if command -v "$1" >/dev/null || [ -x "build/$1/bin/$1" ]; then
    exit 0
fi
if ! command -v micromamba >/dev/null; then
    echo "A test needs $1. Put it on PATH, or install micromamba and this will fetch it." >&2
    exit 1
fi
micromamba create --quiet --yes --prefix "$PWD/build/$1" --override-channels --channel conda-forge "$1"
