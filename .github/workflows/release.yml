# Builds a package for each system. A tag such as v1.2.3 also puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, since a program needs the glibc that it was built with.
          - name: linux
            runner: ubuntu-22.04
            script: packaging/deb
          - name: windows
            runner: ubuntu-24.04
            script: packaging/windows
            target: x86_64-pc-windows-gnu
            tools: gcc-mingw-w64-x86-64 zip
          - name: macos
            runner: macos-15
            script: packaging/macos
          - name: android
            runner: ubuntu-24.04
            script: android/build
            target: aarch64-linux-android
            tools: clang llvm lld aapt android-framework-res zipalign apksigner libsmali-java zip
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        env:
          TARGET: ${{ matrix.target }}
        run: |
          rustup update stable --no-self-update
          rustup default stable
          [[ -z $TARGET ]] || rustup target add "$TARGET"
      - name: Install tools
        if: matrix.tools
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends ${{ matrix.tools }}
      # A throwaway key would make an APK that no later one could update.
      - name: Take the signing key
        if: matrix.name == 'android' && github.ref_type == 'tag'
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
        run: |
          base64 -d <<<"${KEYSTORE:?the secret ANDROID_KEYSTORE_BASE64 is not set}" >"$RUNNER_TEMP/key.p12"
          echo "PIPSEED_KEYSTORE=$RUNNER_TEMP/key.p12" >>"$GITHUB_ENV"
      - name: Build
        shell: bash
        env:
          PIPSEED_KEYSTORE_PASSWORD: ${{ matrix.name == 'android' && secrets.ANDROID_KEYSTORE_PASSWORD || '' }}
        run: |
          package=$(${{ matrix.script }} | tail -n1)
          mkdir out
          cp "$package" out
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: out
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum pipseed* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes pipseed* SHA256SUMS
