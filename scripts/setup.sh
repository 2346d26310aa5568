# Sourced by the other scripts: installs what is missing, and builds. All that it says goes to standard error.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/release
venv=$root/build/venv
cmake_flags=()
# The Debian and Ubuntu packages that the program is built against.
libraries=(libarchive-dev libclang-19-dev libcli11-dev libfmt-dev libgit2-dev libmimalloc-dev libre2-dev
  libmd4c-dev libpugixml-dev libsimdjson-dev libtomlplusplus-dev libutf8proc-dev libuv1-dev libyaml-dev nettle-dev)

say() { echo "seamlint: $*" >&2; }

is_debian_12() { grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; }

# Installs the Debian packages that are absent.
install_packages() {
  local installed package missing=() as_root=()
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing Debian packages: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Takes `program` or `program:debian-package`. Installs those that are absent on Debian 12, and names them elsewhere.
need_programs() {
  local entry programs=() packages=()
  for entry in "$@"; do
    command -v "${entry%%:*}" >/dev/null || { programs+=("${entry%%:*}") && packages+=("${entry##*:}"); }
  done
  ((${#programs[@]})) || return 0
  is_debian_12 || { say "please install: ${programs[*]}" && exit 2; }
  install_packages "${packages[@]}"
}

need_build_tools() {
  if is_debian_12; then
    install_packages ca-certificates clang-19 libgtest-dev "${libraries[@]}"
  fi
  # Elsewhere, CMake names the libraries that it does not find.
  need_programs cmake ninja:ninja-build npm pkg-config
}

# Builds the given targets in build/release.
build_targets() {
  if [[ ! -f $build/build.ninja ]]; then
    need_build_tools
    # Clang builds this project in about half the time of GCC.
    if [[ -z ${CXX:-} ]] && command -v clang++-19 >/dev/null; then export CC=clang-19 CXX=clang++-19; fi
    say "building in $build; the first time takes a few minutes"
    cmake -S "$root" -B "$build" -G Ninja -DSEAMLINT_WERROR="${SEAMLINT_WERROR:-OFF}" "${cmake_flags[@]}" --log-level=NOTICE >&2
  fi
  if [[ -t 2 ]]; then
    ninja -C "$build" -j "$(nproc)" "$@" | { grep --line-buffered -v '^ninja: \(Entering\|no work\)\|Re-checking' >&2 || true; }
  else
    ninja -C "$build" -j "$(nproc)" --quiet "$@" | { grep -v '^ninja: \(Entering\|no work\)' >&2 || true; }
  fi
}

# Puts the Python tools of scripts/requirements.txt in build/venv, and on the path.
need_python_tools() {
  local requirements=$root/scripts/requirements.txt
  if ! cmp -s "$requirements" "$venv/requirements.txt"; then
    need_programs python3
    if ! python3 -c 'import ensurepip' 2>/dev/null && is_debian_12; then install_packages python3-venv; fi
    say "installing the Python tools of scripts/requirements.txt in $venv"
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$requirements" >&2
    cp "$requirements" "$venv/requirements.txt"
  fi
  export PATH=$venv/bin:$PATH
}
