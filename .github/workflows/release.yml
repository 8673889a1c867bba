# A tag such as v0.1.0 makes a release, with the studio and a binary for each system.
name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { name: macos-arm64, os: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-x86_64, os: macos-latest, target: x86_64-apple-darwin }
          # Linked statically, so that it starts without the Visual C++ runtime.
          - { name: windows-x86_64, os: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      FOLDER: holotable-${{ github.ref_name }}-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.flags }}
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add "$TARGET"
      # `psm`, which grows the stack, is partly assembly. Its build script needs `musl-gcc` for this target.
      - if: endsWith(matrix.target, '-musl')
        run: sudo apt-get update && sudo apt-get install -y musl-tools
      - run: cargo install --locked --profile dist --path . --target "$TARGET" --root installed
      - name: Try it in an empty folder
        run: |
          holotable="$PWD/installed/bin/holotable"
          cd "$(mktemp -d)"
          test "$("$holotable" --version)" = "holotable ${GITHUB_REF_NAME#v}"
          "$holotable" new trial
          "$holotable" check trial.mission
          "$holotable" play tutorial --rebels bot --seed 1
          "$holotable" simulate bunker-buster --games 100
      - name: Pack it
        run: |
          mkdir "$FOLDER"
          cp -r installed/bin/* README.md LICENSE docs missions "$FOLDER"
          mkdir "$FOLDER/content" && cp content/README.md "$FOLDER/content"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: ${{ env.FOLDER }}.*

  studio:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && npm --prefix studio run build
      - uses: actions/upload-artifact@v7
        with:
          name: studio
          path: studio/dist/holotable.html

  publish:
    needs: [build, studio]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum holotable* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes holotable* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
