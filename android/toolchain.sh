# shellcheck shell=bash
# Sourced by `build` and `lint`: finds or installs Rust for Android, and points cargo at it.

source android/common.sh
readonly CONDA_RUST=1.93.1

has_target() {
    [[ -d $(rustc --print target-libdir --target "$TARGET" 2>/dev/null) ]]
}

# Puts a Rust that has Android's standard library on PATH: the usual one if possible, else conda-forge's.
find_rust() {
    local -r prefix=${XDG_CACHE_HOME:-$HOME/.cache}/pipseed/rust-$CONDA_RUST
    has_target && return
    if [[ ! -d $prefix/lib/rustlib/$TARGET ]]; then
        timeout 120 rustup target add "$TARGET" >/dev/null 2>&1 && has_target && return
        command -v micromamba >/dev/null || fail "Rust for Android is missing. Run: rustup target add $TARGET"
        micromamba create -qy -p "$prefix" --override-channels -c conda-forge \
            "rust=$CONDA_RUST" "rust-std-$TARGET=$CONDA_RUST" >&2
    fi
    PATH=$prefix/bin:$PATH
    unset RUSTC RUSTUP_TOOLCHAIN
}

need clang:clang llvm:llvm-ar
find_rust

# A folder of its own, since another compiler would overwrite the desktop's build scripts.
readonly OUT=$(realpath -m "${CARGO_TARGET_DIR:-target}")/android
readonly -a CARGO_FLAGS=(--locked --lib --profile android --target "$TARGET" --target-dir "$OUT")

# ring's C needs no header beyond the compiler's own.
export CC_aarch64_linux_android=clang
export AR_aarch64_linux_android=llvm-ar
export CFLAGS_aarch64_linux_android="--target=$TARGET$MIN_API -nostdlibinc -DRING_CORE_NOSTDLIBINC=1"
