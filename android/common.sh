# shellcheck shell=bash
# Sourced by every script here.

readonly TARGET=aarch64-linux-android
declare -ri MIN_API=26
declare -ri TARGET_API=36 PAGE=16384

fail() {
    echo "android: $*" >&2
    exit 1
}

# need PACKAGE:PROGRAM_OR_FILE...
# Installs the missing Debian packages when run as root, and otherwise names them.
need() {
    local pair
    local -a missing=()
    for pair; do
        command -v "${pair#*:}" >/dev/null || [[ ${pair#*:} == /* && -e ${pair#*:} ]] || missing+=("${pair%%:*}")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)) || ! command -v apt-get >/dev/null; then
        fail "tools are missing. On Debian: sudo apt-get install ${missing[*]}"
    fi
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# The lines of imports.txt: library, symbol, API level.
imports() {
    grep -Ev '^(#|$)' "$(dirname "${BASH_SOURCE[0]}")/imports.txt"
}
