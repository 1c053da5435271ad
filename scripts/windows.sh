# shellcheck shell=bash
# Part of ./dev: cross-building for Windows, and testing the result under Wine.

WINDOWS_PACKAGES=(gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix libz-mingw-w64-dev dpkg-dev patch xz-utils
  googletest libsimde-dev libstb-dev libutfcpp-dev)
WINDOWS_SOURCES=(assimp bullet draco fmtlib libyaml libzstd meshoptimizer tinyxml2 xxhash)
WINE_PACKAGES=(wine wine64)

# compile_windows_libraries SCRATCH_FOLDER
compile_windows_libraries() (
  local checkout=$PWD
  mkdir "$1/sources" && cd "$1/sources" || return
  own_apt "$1/apt" deb-src bookworm source "${WINDOWS_SOURCES[@]}" || return
  own_apt "$1/apt" deb-src trixie source rapidcheck || return # Only the tests use it.
  cmake -S "$checkout/cmake/windows/libraries" -B "$1/build" -G Ninja --log-level=WARNING -DSOURCES="$1/sources" \
    --toolchain "$checkout/cmake/windows/toolchain.cmake" --install-prefix "$1/installed" -DCMAKE_INSTALL_MESSAGE=NEVER >&2 &&
    cmake --build "$1/build" --target install >&2
)

# Builds the libraries if needed, and prints their folder. The folder's name is a hash of the build recipe and of the
# Debian packages whose headers the libraries must match.
windows_libraries() {
  local recipe folder scratch
  recipe=$({
    cat cmake/windows/toolchain.cmake cmake/windows/libraries/CMakeLists.txt
    dpkg-query -W g++-mingw-w64-x86-64-posix lib{assimp,bullet,draco,fmt,meshoptimizer,tinyxml2,xxhash,yaml,zstd}-dev
  } | sha256sum)
  folder=$CACHE/hullcheck-windows-${recipe:0:12}
  if [[ ! -d $folder ]]; then
    echo "Compiling the libraries for Windows into $folder. This is done once." >&2
    mkdir -p "$CACHE"
    scratch=$(mktemp -d "$folder.XXXXXX")
    # The folder appears atomically, even if two checkouts make it at once.
    if compile_windows_libraries "$scratch"; then mv -T "$scratch/installed" "$folder" || true; fi
    rm -rf "$scratch"
  fi
  [[ -d $folder ]] || { echo "The libraries for Windows could not be fetched or compiled. They need Debian 12." >&2 && return 1; }
  echo "$folder"
}

configure_windows() {
  local libraries
  need "${BUILD_PACKAGES[@]}" "${WINDOWS_PACKAGES[@]}"
  libraries=$(windows_libraries)
  # CMake remembers where it found each library.
  grep -qsF "=$libraries" build-windows/CMakeCache.txt || rm -f build-windows/CMakeCache.txt
  configure windows -DCMAKE_PREFIX_PATH="$libraries"
}

# windows [FURTHER_TARGET...]
windows() {
  configure_windows
  cmake --build build-windows --target hullcheck "$@" >&2
}

# Clang does not find the headers of MinGW's "posix" flavour by itself.
lint_windows() {
  local headers
  configure_windows
  headers=$(x86_64-w64-mingw32-g++-posix -print-file-name=include)/c++
  run-clang-tidy -quiet -p build-windows -j "$(getconf _NPROCESSORS_ONLN)" -extra-arg=-Wno-unused-command-line-argument \
    -extra-arg="-isystem$headers" -extra-arg="-isystem$headers/x86_64-w64-mingw32" -extra-arg="-isystem$headers/backward" \
    'unity_[a-z_]*windows_cxx|git_for_wine'
}

# test_under_wine [CTEST_ARGUMENT...]
test_under_wine() {
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${WINE_PACKAGES[@]}"
  # The Linux build's command-line tests are run against the Windows program.
  configure release -DBUILD_TESTING=ON
  cmake --build build --target hullcheck_tests
  windows hullcheck_tests hullcheck_windows_zip hullcheck_blender_zip
  ctest --preset windows --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}
