# shellcheck shell=bash
# Sourced by run, test and package: gets what a build needs, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/gcudaz
# shellcheck disable=SC2034 # for the scripts that source this
build_packages=(build-essential meson ninja-build pkg-config gettext libgtk-3-dev libjansson-dev librsvg2-common)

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
  local pattern=$1 nvcc conda folder
  local conda_packages=(cuda-version=12.9 cuda-nvcc-impl cuda-cudart-dev cuda-nvml-dev)
  local newest_first
  mapfile -t newest_first < <(printf '%s\n' /usr/local/cuda-*/bin/nvcc | sort -rV)
  for nvcc in "${CUDA_HOME:-}/bin/nvcc" "${CUDA_PATH:-}/bin/nvcc" "$(command -v nvcc || true)" \
    /usr/local/cuda/bin/nvcc "${newest_first[@]}" /opt/cuda/bin/nvcc "$cache/cuda-12.9/bin/nvcc" \
    "$cache"/cuda-13.0/lib/python*/site-packages/nvidia/cu13/bin/nvcc; do
    toolkit_suits "$nvcc" "$pattern" && echo "$nvcc" && return
  done

  conda=$(command -v micromamba || command -v mamba || command -v conda || true)
  if [[ -n $conda ]]; then
    say "No installed CUDA Toolkit suits; putting 12.9 from conda-forge into $cache/cuda-12.9"
    "$conda" create -q -y -p "$cache/cuda-12.9" --override-channels -c conda-forge "${conda_packages[@]}" >&2 &&
      toolkit_suits "$cache/cuda-12.9/bin/nvcc" "$pattern" && echo "$cache/cuda-12.9/bin/nvcc" && return
  fi
  # NVIDIA's wheels hold a whole compiler only from 13.0 on.
  # shellcheck disable=SC2053
  if [[ 13.0 == $pattern ]] && cuda_13_suits &&
    folder=$(install_wheels cuda-13.0 'nvidia-cuda-nvcc==13.0.*' 'nvidia-nvvm==13.0.*' 'nvidia-cuda-crt==13.0.*' \
      'nvidia-cuda-runtime==13.0.*' 'nvidia-cuda-cccl==13.0.*'); then
    nvcc=$(echo "$folder"/lib/python*/site-packages/nvidia/cu13/bin/nvcc)
    toolkit_suits "$nvcc" "$pattern" && echo "$nvcc" && return
  fi
  stop "This needs CUDA Toolkit 12, and none could be found or installed. Install micromamba, then run:
  micromamba create -y -p '$cache/cuda-12.9' -c conda-forge ${conda_packages[*]}"
}

# build FOLDER [MESON OPTION...]: configures the folder, anew if the options have changed.
build() {
  local folder=$root/$1
  shift
  if [[ $(cat "$folder/options" 2>/dev/null) != "$*" ]]; then
    local again=()
    [[ ! -d $folder/meson-private ]] || again=(--wipe)
    rm -f "$folder/options"
    local log
    log=$(meson setup "${again[@]}" "$folder" "$root" "$@" 2>&1) || stop "$log"
    echo "$*" >"$folder/options"
  fi
  meson compile -C "$folder" >&2
}
