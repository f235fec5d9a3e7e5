#!/bin/sh
# Builds the Dockerfile as the image "omba", in build/image, with no Docker engine and no image registry.
# It needs root on Debian, and installs the programs that tests/in_image.py needs.
set -eu

if [ "$(id -u)" != 0 ]; then
    echo "Making a base image needs root. Run: sudo make test-image" >&2
    exit 1
fi

missing=
for program in buildah caddy debootstrap; do
    command -v $program >/dev/null || missing="$missing $program"
done
sh scripts/servers.sh $missing

folder=$PWD/build/image
export TMPDIR="$folder/tmp" # Buildah keeps the Dockerfile's caches there.
mkdir -p "$TMPDIR"
if [ ! -d "$folder/base" ]; then
    rm -rf "$folder/draft"
    debootstrap --variant=minbase --include=python3,python3-venv,ca-certificates bookworm "$folder/draft"
    mv "$folder/draft" "$folder/base"
fi

buildah() {
    command buildah --root "$folder/storage" --runroot "$folder/run" --storage-driver vfs "$@"
}
buildah rm --all >/dev/null
buildah rmi --all --force >/dev/null

# The base trusts this machine's certificates, and uses its package mirrors. Buildah passes on proxies by itself.
bundle=/etc/ssl/certs/ca-certificates.crt
base=$(buildah from scratch)
buildah add --quiet "$base" "$folder/base" /
buildah add --quiet "$base" "${SSL_CERT_FILE:-$bundle}" $bundle
buildah config --env PATH=/usr/sbin:/usr/bin --env PIP_CERT=$bundle --env NODE_EXTRA_CA_CERTS=$bundle \
    ${PIP_INDEX_URL:+--env PIP_INDEX_URL} ${NPM_CONFIG_REGISTRY:+--env NPM_CONFIG_REGISTRY} "$base"
buildah commit --quiet --rm "$base" base

# Only Docker's format has a health check.
buildah build --isolation chroot --format docker --pull-never --build-arg BASE=localhost/base --tag omba .
