# The toolchains that a Linux machine can only stand in for. Each build downloads the pinned libraries.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  OPTIONS: -DLARDER_FETCH=ALWAYS -DLARDER_TESTS=ON -DLARDER_OPTIONAL_LIBRARIES=OFF -DCMAKE_UNITY_BUILD=ON

defaults:
  run:
    shell: bash

jobs:
  desktop:
    name: ${{ matrix.name }}, ${{ matrix.config }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        name: [Visual Studio x64, Visual Studio ARM64, Xcode]
        config: [Debug, Release]
        include:
          - {name: Visual Studio x64, runner: windows-latest, options: -A x64}
          - {name: Visual Studio ARM64, runner: windows-11-arm, options: -A ARM64}
          - {name: Xcode, runner: macos-15, options: -G Xcode -DCMAKE_OSX_DEPLOYMENT_TARGET=14.0}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cmake -S . -B build ${{ env.OPTIONS }} ${{ matrix.options }}
      - run: cmake --build build --config ${{ matrix.config }} --parallel 4
      - run: ctest --test-dir build --build-config ${{ matrix.config }} --output-on-failure --no-tests=error

  ios:
    name: Xcode, iOS
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: >-
          cmake -S . -B build -G Xcode ${{ env.OPTIONS }} -DLARDER_TESTS=OFF -DCMAKE_SYSTEM_NAME=iOS
          -DCMAKE_OSX_DEPLOYMENT_TARGET=17.0 -DCMAKE_XCODE_ATTRIBUTE_CODE_SIGNING_ALLOWED=NO
      - run: cmake --build build --config Release

  android:
    name: NDK, ${{ matrix.abi }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        abi: [arm64-v8a, armeabi-v7a, x86_64]
    env:
      # The tests name their fixtures by whole paths, so the tree has the same one here and on the device.
      TREE: /data/local/tmp/larder
    steps:
      - uses: actions/checkout@v4
      - run: sudo install -d -o "$USER" "$TREE" && git archive HEAD | tar -x -C "$TREE"
      - run: >-
          cmake -S "$TREE" -B "$TREE/build" -G Ninja ${{ env.OPTIONS }} -DLARDER_EXAMPLES=OFF
          "-DCMAKE_TOOLCHAIN_FILE=$ANDROID_NDK_HOME/build/cmake/android.toolchain.cmake"
          -DANDROID_ABI=${{ matrix.abi }} -DANDROID_PLATFORM=28
          "-DCMAKE_CROSSCOMPILING_EMULATOR=adb;shell;TMPDIR=/data/local/tmp"
      - run: cmake --build "$TREE/build"
      - if: matrix.abi == 'x86_64'
        run: sudo chmod a+rw /dev/kvm
      - if: matrix.abi == 'x86_64'
        name: Run the runtime's tests in an emulator
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 30
          arch: x86_64
          script: |
            adb push "$TREE" /data/local/tmp
            ctest --test-dir "$TREE/build" --output-on-failure --no-tests=error -R '^(core|pool|assets|pack|scene)$'
