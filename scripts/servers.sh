#!/bin/sh
# Installs Debian's PostgreSQL and nginx where they are missing. The tests start their own, so no service is started.
set -eu

missing=
ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || command -v initdb >/dev/null || missing=postgresql
[ -x /usr/sbin/nginx ] || command -v nginx >/dev/null || missing="$missing nginx"
[ -n "$missing" ] || exit 0
[ "$(id -u)" = 0 ] || exec sudo -n sh "$0"

# Packages ask this program before they start a service, and 101 forbids it.
policy=/usr/sbin/policy-rc.d
kept=$(mktemp -d)
restore_policy() {
    rm -f "$policy"
    if [ -e "$kept/policy" ] || [ -L "$kept/policy" ]; then mv "$kept/policy" "$policy"; fi
    rmdir "$kept"
}
if [ -e "$policy" ]; then mv "$policy" "$kept/policy"; fi
trap restore_policy EXIT
trap 'exit 1' HUP INT TERM
printf '#!/bin/sh\nexit 101\n' > "$policy"
chmod +x "$policy"

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
if [ -d /run/systemd/system ]; then systemctl disable $missing; fi
