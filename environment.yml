# Everything that the library, the command, the Python package and their checks need, without root:
#   micromamba create -f environment.yml && micromamba run -n graze ./run
name: graze
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - xsimd
  - benchmark
  - cli11
  - fmt
  - tomlplusplus
  - pugixml
  - nlohmann_json
  - zlib
  - zstd
  - libpng
  - fast_float
  - libabseil
  - libiconv
  - gtest
  - gmock
  - gmp
  - geos
  # pymunk, which the Python benchmark adds, is built for these.
  - python>=3.12,<3.14
  - numpy
  - pygame
  - pybind11
  - scikit-build-core
  - pip
  - pytest
  - ruff
  - mypy
