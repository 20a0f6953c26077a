# shellcheck shell=bash
# Sourced with an architecture, x86_64 or aarch64. Prepares a compiler for glibc 2.28 and static
# libraries for it in the cache, and sets `standalone` to the Meson options that use them.
# shellcheck source=build-aux/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

arch=$1
case $arch in
x86_64) debian_arch=amd64 conda_arch=64 ;;
aarch64) debian_arch=arm64 conda_arch=aarch64 ;;
*) stop "There is no standalone build for $arch." ;;
esac
triplet=$arch-linux-gnu
sysroot=$cache/glibc-$arch/$arch-conda-linux-gnu/sysroot
# A change to this recipe makes a new stack.
stack=$cache/standalone-$arch-$(sha256sum <"${BASH_SOURCE[0]}" | cut -c1-12)
# What starts a program with that glibc rather than this machine's.
launcher=("$sysroot/lib64/ld-2.28.so" --library-path "$sysroot/lib64")
# shellcheck disable=SC2034 # for the scripts that source this
standalone=("--cross-file=$stack/cross.ini" -Dgui=disabled -Db_pie=true)

write_cross_file() {
  local wrapper
  printf -v wrapper "'%s', " "${launcher[@]}"
  cat <<CROSS
[constants]
# Debian's compilers would look at their own glibc first, whatever the sysroot.
headers = ['-nostdinc', '-isystem', '$("$triplet-gcc" -print-file-name=include)', '-isystem', '$sysroot/usr/include']
libraries = ['--sysroot=$sysroot', '-B$sysroot/usr/lib64', '-Wl,-rpath-link,$sysroot/lib64']

[binaries]
c = ['$triplet-gcc'] + headers + libraries
ar = '$triplet-ar'
strip = '$triplet-strip'
pkgconfig = 'pkg-config'
glib-compile-resources = 'glib-compile-resources'
exe_wrapper = [$wrapper]

[properties]
pkg_config_libdir = '$stack/lib/pkgconfig'

[built-in options]
c_args = ['-I$stack/include', '-ffunction-sections', '-fdata-sections', '-fstack-protector-strong', '-ffile-prefix-map=$stack=.']
c_link_args = ['-Wl,--gc-sections,--exclude-libs=ALL,-z,relro,-z,now']

[host_machine]
system = 'linux'
cpu_family = '$arch'
cpu = '$arch'
endian = 'little'
CROSS
}

# take_archive PACKAGE PKG-CONFIG-NAME LIBRARY. These use so little of glibc that Debian's own
# static libraries link with the old one.
take_archive() {
  local files=$stack/work/$1 package
  package=$(echo "$stack/work/$1"_*.deb)
  dpkg -x "$package" "$files"
  cp "$(find "$files" -name "lib$3.a")" "$stack/lib"
  find "$files/usr/include" -name '*.h' -exec cp -t "$stack/include" {} +
  printf 'Name: %s\nDescription: %s\nVersion: %s\nLibs: -L%s/lib -l%s\n' "$2" "$1" \
    "$(pkg-config --modversion "$(find "$files" -name "$2.pc")")" "$stack" "$3" >"$stack/lib/pkgconfig/$2.pc"
}

# Debian's static GLib needs a later glibc, and libmount and SELinux besides.
build_glib() {
  download_debian "$stack/sources" bookworm source glib2.0
  quietly dpkg-source --no-copy -x "$stack"/sources/glib2.0_*.dsc "$stack/work/glib"
  cp "$stack/work/glib/debian/copyright" "$stack/licences/GLib.txt"
  cp /usr/share/common-licenses/LGPL-2.1 "$stack/licences/LGPL-2.1.txt"
  # The paths that it keeps are the usual ones, but for modules: the system's are for another GLib.
  quietly meson setup "$stack/work/build" "$stack/work/glib" "--cross-file=$stack/cross.ini" --prefix=/usr \
    --libdir=lib --wrap-mode=nofallback --auto-features=disabled --default-library=static -Ddebug=false \
    -Doptimization=2 -Dtests=false -Dnls=enabled -Dlibmount=disabled -Dselinux=disabled \
    -Dxattr=false -Dgio_module_dir=/nonexistent
  quietly meson install -C "$stack/work/build" --destdir "$stack/work/installed"
  sed -i "s|^prefix=.*|prefix=$stack|" "$stack"/work/installed/usr/lib/pkgconfig/*.pc
  cp -r "$stack"/work/installed/usr/{include,lib} "$stack"
}

build_stack() {
  say "Building GLib for glibc 2.28 on $arch"
  rm -rf "$stack"
  mkdir -p "$stack"/{include,lib/pkgconfig,licences}
  write_cross_file >"$stack/cross.ini"
  download_debian "$stack/work" bookworm "$debian_arch" libffi-dev libjansson-dev libpcre2-dev zlib1g-dev libffi8
  take_archive libffi-dev libffi ffi_pic
  take_archive libjansson-dev jansson jansson
  take_archive libpcre2-dev libpcre2-8 pcre2-8
  take_archive zlib1g-dev zlib z
  dpkg -x "$stack"/work/libffi8_*.deb "$stack/work/libffi8"
  cp "$stack"/work/libffi8/usr/share/doc/libffi8/copyright "$stack/licences/libffi.txt"
  cp "$stack"/work/libjansson-dev/usr/share/doc/*/copyright "$stack/licences/Jansson.txt"
  cp "$stack"/work/libpcre2-dev/usr/share/doc/*/copyright "$stack/licences/PCRE2.txt"
  cp "$stack"/work/zlib1g-dev/usr/share/doc/*/copyright "$stack/licences/zlib.txt"
  build_glib
  rm -r "$stack/work"
  touch "$stack/complete"
}

install_packages "${build_packages[@]}" dpkg-dev debian-archive-keyring
if [[ $arch != "$(uname -m)" ]]; then
  install_packages "gcc-${triplet/_/-}" qemu-user
  launcher=("qemu-$arch" -L "$sysroot")
fi
install_conda "glibc-$arch" "sysroot_linux-$conda_arch=2.28"
[[ -e $stack/complete ]] || build_stack
