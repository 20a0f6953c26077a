# shellcheck shell=bash
# Sourced by the scripts here: gets what a build needs, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/gcudaz
# shellcheck disable=SC2034 # for the scripts that source this
version=$(grep -m1 -oP "^  version: '\K[^']+" "$root/meson.build")
build_packages=(build-essential meson ninja-build pkg-config gettext python3 libgtk-3-dev libjansson-dev librsvg2-common)

say() {
  echo "gcudaz: $*" >&2
}

stop() {
  say "$@"
  exit 1
}

# Installs those of the named Debian packages that are missing. None of them is a driver.
install_packages() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian or Ubuntu, so nothing is installed. Your system needs its own: $*"
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort -u) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing: ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 ||
    stop "Please run: sudo apt-get install ${missing[*]}"
}

# Puts PyPI packages into a virtual environment under the cache, and prints its folder.
install_wheels() {
  local folder=$cache/$1
  shift
  if [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]]; then
    install_packages python3-venv
    say "Installing into $folder: $*"
    /usr/bin/python3 -m venv --system-site-packages "$folder" >&2 &&
      "$folder/bin/pip" install -q "$@" >&2 || return 1
    echo "$*" >"$folder/installed"
  fi
  echo "$folder"
}

# install_conda NAME PACKAGE...: puts conda-forge's packages into that folder of the cache.
install_conda() {
  local folder=$cache/$1 conda
  shift
  [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]] || return 0
  if conda=$(command -v micromamba || command -v mamba || command -v conda); then
    say "Installing into $folder: $*"
    rm -rf "$folder"
    "$conda" create -q -y -p "$folder" --override-channels -c conda-forge "$@" >&2 && echo "$*" >"$folder/installed"
  else
    say "Please install micromamba, to get these from conda-forge: $*"
    return 1
  fi
}

# download_debian FOLDER SUITE ARCHITECTURE PACKAGE...: fetches packages without installing them,
# from the system's mirror. The architecture may be "source".
download_debian() {
  local folder=$1 suite=$2 architecture=$3 state=$1/apt mirror kind=deb verb=(download)
  shift 3
  [[ $architecture != source ]] || kind=deb-src architecture=amd64 verb=(source --download-only)
  # shellcheck disable=SC2016 # apt fills this in
  local where=(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages')
  [[ -n $("${where[@]}") ]] || apt-get update -qq || true
  mirror=$("${where[@]}" | sed -n 1p)
  [[ -n $mirror ]] || stop "This needs Debian, whose archive has: $*"
  mkdir -p "$state/lists/partial"
  echo "$kind [arch=$architecture signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$state/list"
  local apt=(apt-get -qq -o Acquire::Retries=5 -o Acquire::Languages=none -o APT::Sandbox::User="$(id -un)"
    -o APT::Architecture="$architecture" -o Dir::Etc::sourcelist="$state/list" -o Dir::Etc::sourceparts=/dev/null
    -o Dir::State="$state" -o Dir::State::status=/dev/null -o Dir::Cache="$state")
  "${apt[@]}" update >&2
  (cd "$folder" && "${apt[@]}" "${verb[@]}" "$@" >/dev/null)
  rm -r "$state"
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
  local log
  log=$("$@" 2>&1) || stop "$log"
}

# CUDA 13 needs driver 580 and Turing. Where there is no driver or GPU, any toolkit will do.
cuda_13_suits() {
  local driver oldest
  driver=$(nvidia-smi --query-gpu=driver_version --format=csv,noheader 2>/dev/null | grep -om1 '^[0-9]\+' ||
    grep -soP '^NVRM.*?\s\K\d+(?=\.\d)' /proc/driver/nvidia/version || true)
  oldest=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | grep '^[0-9]' | tr -d . | sort -n | head -n1 || true)
  ((${driver:-580} >= 580 && ${oldest:-75} >= 75))
}

# Whether this nvcc has a release that matches the pattern, suits the machine and can compile.
toolkit_suits() {
  local nvcc=$1 pattern=$2 release
  [[ -x $nvcc ]] || return 1
  release=$("$nvcc" --version | grep -oP 'release \K[\d.]+') || return 1
  # shellcheck disable=SC2053 # the pattern is meant to match
  [[ $release == $pattern ]] || return 1
  [[ $release != 13.* ]] || cuda_13_suits || return 1
  "$nvcc" --allow-unsupported-compiler -Wno-deprecated-gpu-targets -std=c++17 --ptx -o /dev/null \
    "$root/kernels/latency.cu" >/dev/null 2>&1
}

# Prints an nvcc whose release matches the pattern.
find_toolkit() {
  local pattern=$1 nvcc folder newest_first
  mapfile -t newest_first < <(printf '%s\n' /usr/local/cuda-*/bin/nvcc | sort -rV)
  for nvcc in "${CUDA_HOME:-}/bin/nvcc" "${CUDA_PATH:-}/bin/nvcc" "$(command -v nvcc || true)" \
    /usr/local/cuda/bin/nvcc "${newest_first[@]}" /opt/cuda/bin/nvcc "$cache/cuda-12.9/bin/nvcc" \
    "$cache"/cuda-13.0/lib/python*/site-packages/nvidia/cu13/bin/nvcc; do
    toolkit_suits "$nvcc" "$pattern" && echo "$nvcc" && return
  done

  install_conda cuda-12.9 cuda-version=12.9 cuda-nvcc-impl cuda-cudart-dev cuda-nvml-dev &&
    toolkit_suits "$cache/cuda-12.9/bin/nvcc" "$pattern" && echo "$cache/cuda-12.9/bin/nvcc" && return
  # NVIDIA's wheels hold a whole compiler only from 13.0 on.
  # shellcheck disable=SC2053
  if [[ 13.0 == $pattern ]] && cuda_13_suits &&
    folder=$(install_wheels cuda-13.0 'nvidia-cuda-nvcc==13.0.*' 'nvidia-nvvm==13.0.*' 'nvidia-cuda-crt==13.0.*' \
      'nvidia-cuda-runtime==13.0.*' 'nvidia-cuda-cccl==13.0.*'); then
    nvcc=$(echo "$folder"/lib/python*/site-packages/nvidia/cu13/bin/nvcc)
    toolkit_suits "$nvcc" "$pattern" && echo "$nvcc" && return
  fi
  stop "This needs CUDA Toolkit 12, and none could be found or installed."
}

# configure FOLDER [MESON OPTION...]: anew if the options have changed.
configure() {
  local folder=$root/$1 again=()
  shift
  [[ $(cat "$folder/options" 2>/dev/null) != "$*" ]] || return 0
  [[ ! -d $folder/meson-private ]] || again=(--wipe)
  rm -f "$folder/options"
  quietly meson setup "${again[@]}" "$folder" "$root" "$@"
  echo "$*" >"$folder/options"
}

# build FOLDER [MESON OPTION...]
build() {
  configure "$@"
  meson compile -C "$root/$1" >&2
}

# Compiles the kernels that every package shares, and sets `release_kernels` to the Meson options
# that use them. With CUDA 12.9 they cover Maxwell to Blackwell.
build_release_kernels() {
  local nvcc
  install_packages "${build_packages[@]}"
  nvcc=$(find_toolkit 12.9)
  configure build-kernels "-Dnvcc=$nvcc" -Dgui=disabled
  ninja -C "$root/build-kernels" --quiet fatbins >&2
  # shellcheck disable=SC2034 # for the caller
  release_kernels=("-Dnvcc=$nvcc" "-Dkernels_from=$root/build-kernels/kernels")
}

# copy_sources FOLDER: the files that git tracks, as they are now.
copy_sources() {
  mkdir -p "$1"
  (cd "$root" && git ls-files -z | xargs -0 cp --parents -t "$1")
}

# make_archive PARENT NAME: packs that folder as dist/NAME.tar.xz.
make_archive() {
  tar -C "$1" --owner=0 --group=0 -caf "$root/dist/$2.tar.xz" "$2"
}

run_pytest() {
  GCZ_BUILD=build-test /usr/bin/python3 -m pytest -q -rsfE "$@"
}
