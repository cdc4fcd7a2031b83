# shellcheck shell=bash
# shellcheck disable=SC2034
# Sourced by the scripts that build a package. Each prints the path of its package last.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
umask 022

VERSION=$(cargo pkgid | sed 's/.*[#@]//')
BUILT=${CARGO_TARGET_DIR:-target}
mkdir -p "$BUILT/packages"
PACKAGES=$(cd "$BUILT/packages" && pwd)
STAGE=$(mktemp -d)
readonly VERSION BUILT PACKAGES STAGE
trap 'rm -rf "$STAGE"' EXIT

fail() {
    echo "packaging: $*" >&2
    exit 1
}

host() {
    rustc -vV | sed -n 's/^host: //p'
}
