#!/bin/sh
# Installs Debian's PostgreSQL, nginx and systemd-analyze where they are missing, and any packages named as arguments.
# The tests start their own servers, so no service is started.
set -eu

missing=$*
ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || command -v initdb >/dev/null || missing="$missing postgresql"
[ -x /usr/sbin/nginx ] || command -v nginx >/dev/null || missing="$missing nginx"
command -v systemd-analyze >/dev/null || missing="$missing systemd"
[ -n "$missing" ] || exit 0
[ "$(id -u)" = 0 ] || exec sudo -n sh "$0" "$@"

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
if [ -d /run/systemd/system ]; then
    for package in $missing; do
        if systemctl is-enabled --quiet "$package" 2>/dev/null; then systemctl disable "$package"; fi
    done
fi
