# shellcheck shell=bash
# Sourced by the scripts beside it: the cross compiler, and where GTK's stack for Windows is kept.
# shellcheck source=build-aux/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

here=$root/build-aux/windows
triplet=x86_64-w64-mingw32
# A change to the recipe makes a new stack.
stack=${GCZ_WINDOWS_STACK:-$cache/windows-$(sha256sum <"$here/stack" | cut -c1-12)}
# shellcheck disable=SC2034 # for the scripts that source this
library_folders=("$stack/bin" "/usr/$triplet/lib")

install_packages gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev ninja-build \
  pkg-config gettext libglib2.0-dev-bin libglib2.0-bin
# The stack needs a later Meson than Debian 12's.
PATH=$(install_wheels windows-tools meson==1.13.1)/bin:$PATH
