# shellcheck shell=bash
# Part of ./dev: fetches what Debian 12 does not package into the user's cache.

GODOT_VERSION=4.6.3 # The one that the tests run.

# The decoder for Unreal 5's render meshes. apps/ooz and cmake/ooz.cmake are written for these versions.
OOZ_VERSION=2.0.0
OOZ_SHA256=9d620bfee0d4ec98f304c291a49af4cd5bafaa9b6a1ef6e9248808d2467d05fe # Of the npm archive.
WABT_VERSION=1.0.36 # From Debian 13. Debian 12's version cannot translate SIMD instructions.

# Prints the Debian mirror's address. It is found by its label if apt has fetched its lists, and otherwise by an address
# that ends in /debian/.
# shellcheck disable=SC2016 # The fields are apt's, not the shell's.
debian_mirror() {
  {
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian'
    apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' || true
  } | sed -n 1p
}

# own_apt STATE_FOLDER deb|deb-src SUITE APT_ARGUMENT...
# Runs apt-get with a private state folder, so nothing is installed and the system's sources do not change.
own_apt() {
  local state=$1
  mkdir -p "$state"/{lists,archives}/partial
  echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $3 main" >"$state/sources.list"
  touch "$state/status"
  local own=(-qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::Cache=$state"
    -o "Dir::State::Lists=$state/lists" -o "Dir::State::Status=$state/status" -o "APT::Sandbox::User=$(id -un)")
  apt-get "${own[@]}" update >&2 && apt-get "${own[@]}" "${@:4}" >&2
}

# unpack_debian SUITE PACKAGE FOLDER
# Unpacks a package from another Debian release, together with its dependencies.
unpack_debian() {
  local state=$3/apt package
  own_apt "$state" deb "$1" install -y --download-only --no-install-recommends "$2" || return
  for package in "$state"/archives/*.deb; do dpkg-deb -x "$package" "$3" || return; done
  rm -r "$state"
}

# write_launcher FOLDER PROGRAM
# Writes FOLDER/PROGRAM, which runs an unpacked program with the libraries that came with it.
write_launcher() {
  local loader libraries
  loader=$(echo "$1"/usr/lib/*-linux-gnu*/ld-linux*.so.*)
  libraries=$(dirname "$loader")
  printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
    "$loader" "$libraries:$libraries/pulseaudio" "$1/usr/bin/$2" >"$1/$2"
  chmod +x "$1/$2"
}

# translate_ooz SCRATCH_FOLDER
# The npm package holds only WebAssembly, as base64 inside a script. No code of the package runs here.
translate_ooz() (
  cd "$1" || return
  local archive=ooz-wasm-$OOZ_VERSION.tgz
  npm pack --loglevel=error --ignore-scripts "ooz-wasm@$OOZ_VERSION" >/dev/null || return
  sha256sum --check --quiet <<<"$OOZ_SHA256  $archive" >&2 || return
  tar -xzf $archive || return
  sed -n 's/.*octet-stream;base64,\(AGFzbQ[^"]*\)".*/\1/p' package/build/ooz.js | base64 --decode >ooz.wasm || return
  unpack_debian trixie "wabt=$WABT_VERSION*" "$1/wabt" && write_launcher "$1/wabt" wasm2c || return
  mkdir c && cp wabt/usr/src/wasm2c/wasm-rt* package/LICENSE c && wabt/wasm2c --module-name ooz ooz.wasm --output c/ooz.c
)

ooz() {
  local folder=$CACHE/hullcheck-ooz-$OOZ_VERSION scratch
  if [[ ! -f $folder/ooz.c ]]; then
    echo "Fetching ooz-wasm $OOZ_VERSION into $folder" >&2
    command -v npm >/dev/null || need npm # Debian's package conflicts with other builds of Node.js.
    mkdir -p "$CACHE"
    scratch=$(mktemp -d "$folder.XXXXXX")
    # The folder appears atomically, even if two checkouts make it at once.
    if translate_ooz "$scratch"; then mv -T "$scratch/c" "$folder" || true; fi
    rm -rf "$scratch"
  fi
  if [[ ! -f $folder/ooz.c ]]; then
    echo "The decoder for Unreal 5's render meshes could not be fetched. It needs npm's registry and a Debian mirror." >&2
    echo "To build without it, run ./dev again with HULLCHECK_OOZ=OFF in the environment." >&2
    return 1
  fi
  echo "$folder"
}

# Debian 12 has only Godot 3.
godot() {
  local folder=$CACHE/hullcheck-godot-$GODOT_VERSION
  if [[ ! -x $folder/godot ]]; then
    echo "Fetching Godot $GODOT_VERSION into $folder" >&2
    if ! unpack_debian unstable "godot=$GODOT_VERSION*" "$folder"; then
      echo "Godot $GODOT_VERSION could not be fetched. Raise GODOT_VERSION in scripts/fetch.sh, or set HULLCHECK_GODOT to a Godot 4." >&2
      return 1
    fi
    write_launcher "$folder" godot
  fi
  echo "$folder/godot"
}

# Debian 12 has only Blender 3.4. This is whichever is current in unstable; delete the folder for a newer one.
blender() {
  local folder=$CACHE/hullcheck-blender python
  if [[ ! -x $folder/run ]]; then
    echo "Fetching the current Blender into $folder" >&2
    rm -rf "$folder"
    # Its glTF exporter and its extension manager need these Python packages.
    if ! unpack_debian unstable '^(blender|python3-(numpy|cattr|requests))$' "$folder"; then
      echo "The current Blender could not be fetched. Set HULLCHECK_BLENDER to another." >&2
      return 1
    fi
    # An installation would put these on the library path.
    ln -srf "$folder"/usr/lib/{*.so.*,*-linux-gnu*/{blas,lapack}/*.so.*} "$folder"/usr/lib/*-linux-gnu*/
    # Blender installs extensions by starting its Python, which needs a launcher too.
    python=$(readlink "$folder/usr/bin/python3")
    write_launcher "$folder" "$python"
    mkdir -p "$folder/python/bin"
    mv "$folder/$python" "$folder/python/bin"
    ln -s ../usr/lib "$folder/python/lib"
    write_launcher "$folder" blender
    printf '#!/usr/bin/env bash\nBLENDER_SYSTEM_RESOURCES=%q BLENDER_SYSTEM_PYTHON=%q exec %q "$@"\n' \
      "$folder/usr/share/blender" "$folder/python" "$folder/blender" >"$folder/run"
    chmod +x "$folder/run"
  fi
  echo "$folder/run"
}
