#!/bin/sh
# Backs up, restores and upgrades the server that compose.yaml runs. docs/host/club.md describes each.
set -eu

fail() {
    echo "$1" >&2
    exit 2
}

# Runs shell commands in the data volume. They get a container of their own, so the server need not be running.
in_volume() {
    docker compose run --rm --no-deps -T omba sh -ec "$1"
}

# Checks the backup on standard input, and leaves it in the volume under the given name.
check_into() {
    in_volume 'file=$(mktemp); cat > "$file"; rm -f '"$1"'; omba backup '"$1"' --database "$file" >/dev/null'
}

# A subshell, for the sake of its trap. Callers test it, which turns off `set -e`.
backup() (
    mkdir -p backups && draft=$(mktemp backups/.draft-XXXXXX) || exit
    trap 'rm -f "$draft"' EXIT
    in_volume '
        file=$(mktemp -d)/omba.db
        if [ "${OMBA_DATABASE-}" ]; then omba copy --to "$file"; else omba backup "$file"; fi >/dev/null
        cat "$file"' </dev/null >"$draft" || exit
    check_into /tmp/checked.db <"$draft" || exit
    file=backups/omba-$(date +%Y-%m-%d-%H%M%S).db
    # Unlike mv, ln never replaces a file.
    sync "$draft" && ln "$draft" "$file" && echo "The games are saved in $PWD/$file"
)

restore() {
    check_into restored.db || fail "Nothing was restored, and the games are as they were."
    trap 'docker compose up --detach --wait' EXIT
    docker compose stop omba
    backup || in_volume '
        if [ "${OMBA_DATABASE-}" ]; then
            rm restored.db
            echo "Without a backup of the present games, nothing was restored." >&2
            exit 2
        fi
        folder=$(mktemp -d "$PWD/replaced-XXXXXX")
        find . -maxdepth 1 -name "omba.db*" -exec mv -t "$folder" {} +
        echo "The present games could not be backed up. Their files are kept in the volume, in $folder"' </dev/null
    in_volume '
        if [ "${OMBA_DATABASE-}" ]; then
            trap "rm -f restored.db restored.db-wal restored.db-shm" EXIT
            omba copy --replace --database restored.db --to "$OMBA_DATABASE" >/dev/null
        else
            rm -f omba.db-wal omba.db-shm
            mv restored.db omba.db
        fi' </dev/null
    echo "The backup is restored."
}

upgrade() {
    git pull --ff-only
    docker compose pull --ignore-buildable
    # The old Omba serves until the new one is built.
    docker compose build --pull
    backup || fail "Without a backup, the new Omba was not started."
    docker compose up --detach --wait --force-recreate
    docker image prune --force --filter label=com.docker.compose.project=omba
}

case "$#:${1-}" in
1:backup | 1:upgrade) ;;
2:restore)
    [ -f "$2" ] || fail "There is no file $2."
    exec <"$2"
    ;;
*) fail "Usage: $0 backup | restore FILE | upgrade" ;;
esac
cd "$(dirname "$0")/.."
"$1"
