name: Test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Slurm is tested in a network namespace.
      options: --cap-add=SYS_ADMIN --cap-add=NET_ADMIN --security-opt=apparmor=unconfined
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates curl bzip2
      - uses: actions/checkout@v4
      # The packages are built with CUDA 12.9 and glibc 2.28, which come from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$PWD" && .ci/run
